## Walks the round of the patrol that is its parent, a turn at a time, and lets itself through doors and trapdoors.
extends Node3D

const Doors := preload("doors.gd")
const TURN_S := 0.8
const SIGHT_M := 7.0
const HALF_CONE_DEGREES := 45.0
const DOOR_TURNS := 4  # for which it leaves a door open
const EYES := Vector3(0, 1.6, 0)
const KNEES := Vector3(0, 0.3, 0)

var turns := 0.0
var opened := {}  # the turn at which to shut each leaf

@onready var patrol: Dictionary = get_parent().get_meta("extras")


func _physics_process(delta: float) -> void:
	turns += delta / TURN_S
	var turn := int(turns)
	position = place(turn).lerp(place(turn + 1), turns - turn)
	var facing := deg_to_rad(patrol.degrees[(turn + 1) % patrol.degrees.size()])
	rotation.y = lerp_angle(rotation.y, facing, 8 * delta)

	for ahead in [turn, turn + 1]:
		for lift in [EYES, KNEES]:  # going down, the knees meet a trapdoor first
			var leaf := Doors.leaf_of(first_between(place(ahead) + lift, place(ahead + 1) + lift))
			if leaf and not Doors.is_open(leaf):
				Doors.swing(leaf, true)
				opened[leaf] = turn + DOOR_TURNS
	for leaf: Node3D in opened.keys():
		if opened[leaf] <= turn:
			Doors.swing(leaf, false)
			opened.erase(leaf)


func sees(body: PhysicsBody3D) -> bool:
	var way := body.global_position - global_position
	if way.length() > SIGHT_M or way.angle_to(global_basis.z) > deg_to_rad(HALF_CONE_DEGREES):
		return false
	return first_between(global_position + EYES, body.global_position + EYES) == null


func place(turn: int) -> Vector3:
	var point: Array = patrol.points[turn % patrol.points.size()]
	return Vector3(point[0], point[1], point[2])


## The part of the house that is in the way, or null. The house is at the origin, and on the first layer.
func first_between(start: Vector3, end: Vector3) -> Node:
	var ray := PhysicsRayQueryParameters3D.create(start, end, 1)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider")
