# Loads each scene of jobs.json, walks a capsule all over it, and prints what went wrong and what it found.
extends SceneTree

const SPEED := 3.0
const STATURE := 1.8
const LEAF_LAYER := 2
# The scene is moved off the grid to which Godot rounds a navmesh, as a user's will be.
const OFFSET := Vector3(10.11, 0.4, -7.07)

var body: CharacterBody3D
var faults: Array
var climbs := 0


func _initialize() -> void:
	var reports := {}
	var jobs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	for file: String in jobs:
		reports[file] = await survey(file, jobs[file])
	print("Finished: ", JSON.stringify(reports))
	quit()


func survey(file: String, job: Dictionary) -> Dictionary:
	var house: Node3D = load("res://" + file).instantiate()
	house.position = OFFSET
	root.add_child(house)
	body = capsule(job.radius)
	body.safe_margin = job.margin
	root.add_child(body)
	await physics_frame
	for door in get_nodes_in_group("doors") + get_nodes_in_group("trapdoors"):
		door.find_child("body*").collision_layer = LEAF_LAYER
	var region: NavigationRegion3D = house.get_node("navigation")
	while not is_mapped(region):
		OS.delay_msec(2)
		await physics_frame

	faults = []
	climbs = 0
	var report := tour(region.get_navigation_map(), house.get_node("entrance").global_position, job.places)
	for wall: Array in job.walls:
		if push(OFFSET + vector(wall[0]), vector(wall[1])) > wall[2]:
			faults.append("went through the wall beside %s" % [wall[0]])
	report.climbs = climbs
	report.doors = await try_doors()
	report.trapdoors = await try_trapdoors()
	if job.past_leaves:
		body.collision_mask = 1 | LEAF_LAYER
		tour(region.get_navigation_map(), house.get_node("entrance").global_position, job.places)
	report.faults = faults
	for group in ["rooms", "lamps", "loot", "keys", "patrols"]:
		report[group] = get_nodes_in_group(group).map(described)
	body.free()
	house.free()
	return report


## The map is built on another thread.
func is_mapped(region: NavigationRegion3D) -> bool:
	var map := region.get_navigation_map()
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return false
	return NavigationServer3D.map_get_closest_point_owner(map, OFFSET) == region.get_rid()


## Asks for a path from outside to each place, and walks from each place to the next, and out again.
func tour(map: RID, outside: Vector3, places: Array) -> Dictionary:
	var entered := {}
	var highest := -INF
	var lowest := INF
	body.position = outside + Vector3.UP * 0.1
	for place: Array in places:
		var goals: Array = place[1].map(func(point: Array) -> Vector3: return OFFSET + vector(point))
		goals = goals.filter(func(goal: Vector3) -> bool: return leads_to(map, outside, goal))
		if goals.is_empty():
			faults.append("no path to " + place[0])
			continue
		var path := NavigationServer3D.map_get_path(map, body.position, goals[0], true)
		if not walk(path) or body.position.distance_to(goals[0]) > 0.5:
			faults.append("stuck at %s against %s on the way to %s" % [body.position - OFFSET, touched(), place[0]])
			body.position = path[-1]
			continue
		highest = maxf(highest, body.position.y - OFFSET.y)
		lowest = minf(lowest, body.position.y - OFFSET.y)
		entered[place[0]] = rooms_at(body.position + Vector3.UP)
	if not walk(NavigationServer3D.map_get_path(map, body.position, outside, true)):
		faults.append("stuck at %s against %s on the way out" % [body.position - OFFSET, touched()])
	return {"entered": entered, "highest": highest, "lowest": lowest}


## The names of the shapes that the body last met.
func touched() -> Array:
	var hit := body.get_last_slide_collision()
	var names := {}
	for index in hit.get_collision_count() if hit else 0:
		names[str(hit.get_collider_shape(index).name)] = true
	return names.keys()


## Godot gives a part of a path when there is no whole one.
func leads_to(map: RID, start: Vector3, goal: Vector3) -> bool:
	var path := NavigationServer3D.map_get_path(map, start, goal, true)
	return not path.is_empty() and path[-1].distance_to(goal) < 0.25


func walk(path: PackedVector3Array) -> bool:
	for point in path:
		var ladder := ladder_to(point)
		if ladder and not climb(ladder, point):
			return false
		var frames := 60 + int(3 * 60 * body.position.distance_to(point) / SPEED)
		while level(point - body.position).length() > 0.12:
			step(level(point - body.position).normalized())
			frames -= 1
			if frames == 0:
				return false
	return true


## The ladder at one end of which the body stands, if a point is at its other end.
func ladder_to(point: Vector3) -> Node3D:
	for ladder: Node3D in get_nodes_in_group("ladders"):
		var extras: Dictionary = ladder.get_meta("extras")
		for ends in [[extras.foot, extras.head], [extras.head, extras.foot]]:
			if body.position.distance_to(OFFSET + vector(ends[0])) < 0.6 and point.distance_to(OFFSET + vector(ends[1])) < 0.6:
				return ladder
	return null


## Into the ladder's cell, straight up or down it, and out. Nothing may be in the way.
func climb(ladder: Node3D, point: Vector3) -> bool:
	climbs += 1
	var shaft := level(ladder.global_position)
	var lift := Vector3.UP * 0.05
	body.position += lift
	for onward: Vector3 in [shaft + Vector3.UP * body.position.y, shaft + Vector3.UP * point.y + lift, point + lift]:
		if body.test_move(body.transform, onward - body.position):
			return false
		body.position = onward
	body.velocity = Vector3.ZERO
	return true


func step(heading: Vector3) -> void:
	body.velocity = heading * SPEED + Vector3.UP * (0.0 if body.is_on_floor() else body.velocity.y - 9.8 / 60)
	body.move_and_slide()


## How far the body gets in half a second.
func push(start: Vector3, heading: Vector3) -> float:
	body.position = start + Vector3.UP * 0.01
	body.velocity = Vector3.ZERO
	for frame in 30:
		step(heading)
	return (body.position - start).dot(heading)


## Each leaf must stop the body while it is shut, and be out of the way once it has swung.
func try_doors() -> int:
	var doorways := {}
	body.collision_mask = LEAF_LAYER
	for door: Node3D in get_nodes_in_group("doors"):
		var extras: Dictionary = door.get_meta("extras")
		var heading := door.global_basis.z * signf(extras.open_degrees)
		var start: Vector3 = door.to_global(Vector3(extras.width / 2, 0.1, 0)) - heading * 0.45
		doorways[door] = [Transform3D(Basis(), start), heading * 0.9]
		if not body.test_move(doorways[door][0], doorways[door][1]):
			faults.append("went through %s, which is shut" % door.name)
	for door: Node3D in doorways:
		door.get_node("swing").play("open")
	await create_timer(1.0).timeout
	await physics_frame
	for door: Node3D in doorways:
		var hit := KinematicCollision3D.new()
		if body.test_move(doorways[door][0], doorways[door][1], hit) and door.is_ancestor_of(hit.get_collider()):
			faults.append("%s is in the way when it is open" % door.name)
	return doorways.size()


## Each must bear the body while it is shut, and let it down once it has swung.
func try_trapdoors() -> int:
	var overs := {}
	for leaf: Node3D in get_nodes_in_group("trapdoors"):
		var extras: Dictionary = leaf.get_meta("extras")
		overs[leaf] = Transform3D(Basis(), leaf.to_global(Vector3(extras.width / 2, 0.1, extras.length / 2)))
		if not body.test_move(overs[leaf], Vector3.DOWN * 0.15):
			faults.append("fell through %s, which is shut" % leaf.name)
		leaf.get_node("swing").play("open")
	if overs:
		await create_timer(1.0).timeout
		await physics_frame
	for leaf: Node3D in overs:
		if body.test_move(overs[leaf], Vector3.DOWN) or leaf.global_basis.z.y < 0.99:
			faults.append("%s is in the way when it is open" % leaf.name)
	return overs.size()


func rooms_at(point: Vector3) -> Array:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = point
	query.collide_with_areas = true
	query.collide_with_bodies = false
	var hits := body.get_world_3d().direct_space_state.intersect_point(query)
	return hits.map(func(hit: Dictionary) -> String: return hit.collider.get_meta("extras").id)


func described(node: Node) -> Dictionary:
	var found: Dictionary = node.get_meta("extras").duplicate()
	found["class"] = node.get_class()
	if node.has_node("path"):
		found.length = node.get_node("path").curve.get_baked_length()
	return found


func capsule(radius: float) -> CharacterBody3D:
	var made := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = radius
	shape.shape.height = STATURE
	shape.position.y = STATURE / 2
	made.add_child(shape)
	return made


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func level(way: Vector3) -> Vector3:
	return Vector3(way.x, 0, way.z)
