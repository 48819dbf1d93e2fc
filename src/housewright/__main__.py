"""`python -m housewright` is the command."""

from housewright.cli import main

raise SystemExit(main())
