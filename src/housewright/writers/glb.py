"""The 3D model of a building or a town as a GLB."""

from housewright.mesh.assembly import assemble
from housewright.mesh.scene import Node
from housewright.mesh.theming import refuse_unknown_materials
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.readers.theme import read_theme
from housewright.writers.gltf import packed
from housewright.writers.options import Options
from housewright.writers.towns import refuse_oversized


def write(subject: Building | Town, options: Options) -> bytes:
    return modelled(subject, options)[1]


def modelled(subject: Building | Town, options: Options) -> tuple[list[Node], bytes]:
    """The roots of the scene, and the file that holds them."""
    theme = read_theme(options.theme) if options.theme else None
    if isinstance(subject, Town):
        from housewright.mesh.town import assembly

        refuse_oversized(subject, options)
        name, buildings = "town", [plot.building for plot in subject.plots if plot.building]
        roots = assembly.assemble(subject, bool(options.interiors), theme, options.jobs)
    else:
        name, buildings, roots = "building", [subject], assemble(subject, theme, options.storey)
    if theme:
        refuse_unknown_materials(theme, roots, buildings)
    return roots, packed(name, roots, theme)
