## A first-person walker. It needs no code for steps, as the house's colliders have ramps.
extends CharacterBody3D

const WALK_M_PER_S := 2.6
const RUN_M_PER_S := 4.8
const CLIMB_M_PER_S := 1.4
const LOOKING_DOWN := -0.5  # radians. Below this, walking forward on a ladder goes down it
const RADIANS_PER_PIXEL := 0.0025

@onready var eyes: Camera3D = $Eyes
@onready var reach: ShapeCast3D = $Eyes/Reach  # a ray would slip between the leaves of a double door


func _ready() -> void:
	reach.add_exception(self)


func _physics_process(delta: float) -> void:
	var right := held(KEY_D, KEY_RIGHT) - held(KEY_A, KEY_LEFT)
	var back := held(KEY_S, KEY_DOWN) - held(KEY_W, KEY_UP)
	var speed := RUN_M_PER_S if Input.is_physical_key_pressed(KEY_SHIFT) else WALK_M_PER_S
	var falling := Vector3.ZERO if is_on_floor() else Vector3.UP * velocity.y + get_gravity() * delta
	velocity = basis * Vector3(right, 0, back).normalized() * speed + falling
	if is_on_ladder():
		var rising := -back if eyes.rotation.x > LOOKING_DOWN else back
		velocity = Vector3(velocity.x / speed, rising, velocity.z / speed) * CLIMB_M_PER_S
	move_and_slide()


## Whether the feet are in a ladder's cell, between its two floors.
func is_on_ladder() -> bool:
	for ladder: Node3D in get_tree().get_nodes_in_group("ladders"):
		var extras: Dictionary = ladder.get_meta("extras")
		var feet := ladder.to_local(global_position)
		if maxf(absf(feet.x), absf(feet.z)) < extras.reach and feet.y > -0.1 and feet.y < extras.height - 0.01:
			return true
	return false


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-event.relative.x * RADIANS_PER_PIXEL)
		eyes.rotation.x = clampf(eyes.rotation.x - event.relative.y * RADIANS_PER_PIXEL, -1.5, 1.5)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## The body that is looked at, if it is within reach.
func touched() -> Node:
	return reach.get_collider(0) if reach.is_colliding() else null


func held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
