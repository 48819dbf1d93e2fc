## Opens and shuts the house's doors and trapdoors, each of whose leaves has an animation for it.
extends RefCounted


## The leaf that a body belongs to, as its child, or null.
static func leaf_of(body: Node) -> Node3D:
	var parent := body.get_parent() if body else null
	return parent if parent and (parent.is_in_group("doors") or parent.is_in_group("trapdoors")) else null


static func is_open(leaf: Node3D) -> bool:
	return leaf.get_meta("open", false)


static func is_secret(leaf: Node3D) -> bool:
	return leaf.get_meta("extras").get("secret", false)


## Both leaves of a wide door swing together. A trapdoor has one.
static func swing(leaf: Node3D, open: bool) -> void:
	var opening: Variant = leaf.get_meta("extras").get("opening")
	var leaves: Array = leaf.get_tree().get_nodes_in_group("doors") if opening else [leaf]
	for other: Node3D in leaves:
		if other.get_meta("extras").get("opening") == opening and is_open(other) != open:
			other.set_meta("open", open)
			other.get_node("swing").play("open", -1, 1.0 if open else -1.0, not open)
