## Loads the house, and plays by what its nodes say: their groups, and the glTF extras in their metadata.
extends Node3D

const HOUSE := "res://house/house"
const MISSING := """There is no house yet. In the folder that holds project.godot, run

housewright build tavern --heist normal -o house/house.tscn

Then go back to Godot's editor, so that it imports the files, and press Play again."""
const Doors := preload("doors.gd")
const GUARD := preload("guard.tscn")
const GRASP_M := 1.5
const FALLEN_M := 16.0  # below the entrance, and so under any cellar

var house: Node3D
var keys := {}  # the names of those held, by id
var haul := 0

@onready var player: CharacterBody3D = $Player


func _ready() -> void:
	if not (ResourceLoader.exists(HOUSE + ".tscn") and ResourceLoader.exists(HOUSE + ".glb")):
		$Notice.text = MISSING
		$Help.hide()
		process_mode = PROCESS_MODE_DISABLED
		return
	house = load(HOUSE + ".tscn").instantiate()
	add_child(house)
	for patrol in get_tree().get_nodes_in_group("patrols"):
		patrol.add_child(GUARD.instantiate())
	go_to_entrance()
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _physics_process(_delta: float) -> void:
	if player.position.y < house.get_node("entrance").global_position.y - FALLEN_M:
		go_to_entrance()
	var room := room_at(player.position + Vector3.UP)
	pick_up(room)
	var lines: Array[String] = [room.get_meta("extras").name if room else "outside"]
	if house.find_child("start"):
		lines.append("Loot: %d, with %d left to find" % [haul, get_tree().get_node_count_in_group("loot")])
	lines.append_array(keys.values())
	for guard in get_tree().get_nodes_in_group("guards"):
		if guard.sees(player):
			lines.append("Seen by %s!" % guard.patrol.name)
	$Status.text = "\n".join(lines.map(func(line: String) -> String: return line.left(1).to_upper() + line.substr(1)))
	$Notice.text = prompt(Doors.leaf_of(player.touched()))


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var leaf := Doors.leaf_of(player.touched())
	if event.physical_keycode == KEY_E and leaf and not is_locked(leaf):
		Doors.swing(leaf, not Doors.is_open(leaf))
	elif event.physical_keycode == KEY_R:
		get_tree().reload_current_scene()


func go_to_entrance() -> void:
	player.global_transform = house.get_node("entrance").global_transform.translated(Vector3.UP * 0.1)
	player.velocity = Vector3.ZERO


func prompt(leaf: Node3D) -> String:
	if leaf == null or (Doors.is_secret(leaf) and not Doors.is_open(leaf)):  # E opens it all the same
		return "·"
	if is_locked(leaf):
		return "Locked: find its key"
	return "E  shut" if Doors.is_open(leaf) else "E  open"


func is_locked(leaf: Node3D) -> bool:
	var extras: Dictionary = leaf.get_meta("extras")
	return extras.has("lock") and not keys.has(extras.lock)


func pick_up(room: Area3D) -> void:
	for thing: Node3D in get_tree().get_nodes_in_group("loot") + get_tree().get_nodes_in_group("keys"):
		var place := thing.global_position + Vector3.UP * 0.1
		if place.distance_to(player.position + Vector3.UP * 0.6) < GRASP_M and room_at(place) == room:
			var extras: Dictionary = thing.get_meta("extras")
			if thing.is_in_group("keys"):
				keys[extras.id] = extras.name
			else:
				haul += int(extras.value)
			thing.free()


func room_at(point: Vector3) -> Area3D:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = point
	query.collide_with_areas = true
	query.collide_with_bodies = false
	var hits := get_world_3d().direct_space_state.intersect_point(query, 1)
	return hits[0].collider if hits else null
