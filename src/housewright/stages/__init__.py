"""The stages that finish a plan, each written once for all layouts."""
