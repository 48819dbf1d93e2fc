# Plays the example project in the house of tests/deep.py: down its outside hatch, and up and down its attic's ladder.
extends "res://play.gd"


func _initialize() -> void:
	main = load("res://main.tscn").instantiate()
	root.add_child(main)
	var seen := []
	await stand(Vector3(16.2, 0.2, 3.5), 90, -1.0)
	await hold(KEY_W, 0.3)  # up the kerb
	seen.append(said[-1])
	await hold(KEY_E, 0.8)
	await hold(KEY_W, 2.5)
	seen.append(said[-1])
	await stand(Vector3(6.5, 3.0, 4.5), 0, 1.4)
	await hold(KEY_W, 2.0)  # until the shut trapdoor stops the climb
	seen.append(said[-1])
	await hold(KEY_E, 0.8)
	await hold(KEY_W, 2.5)
	seen.append(said[-1])
	main.player.rotation.y = PI
	main.player.eyes.rotation.x = -1.0
	await hold(KEY_W, 3.5)
	seen.append(said[-1])
	print("Finished: ", JSON.stringify(seen))
	quit()


func stand(place: Vector3, degrees: float, pitch: float) -> void:
	await wait(0.1)
	main.player.position = place
	main.player.rotation.y = deg_to_rad(degrees)
	main.player.eyes.rotation.x = pitch
	await wait(0.3)
