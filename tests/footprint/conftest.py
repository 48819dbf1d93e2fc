import pytest

from housewright.readers.footprint import read_site


@pytest.fixture
def read(tmp_path):
    """Saves text, bytes or an image under a name, and reads it as a site."""

    def save_and_read(content, name="footprint", cell=1.0, **settings):
        path = tmp_path / name
        if hasattr(content, "save"):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_site(path, cell=cell, **settings)

    return save_and_read


@pytest.fixture
def drawn():
    """A site as rows of # and dots."""
    return lambda site: [
        "".join(".#"[(x, y) in site.cells] for x in range(site.size[0])) for y in range(site.size[1])
    ]
