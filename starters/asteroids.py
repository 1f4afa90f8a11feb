# Asteroids: left and right turn, up thrusts, and space fires.
import random

THRUST = 0.12
FRICTION = 0.01
TURN = 0.07
SHOT_SPEED = 8
ROCK_SPEED = 1.2
SHIP_RADIUS = 14

pos = [400, 300]
vel = [0, 0]
angle = -1.57
shots = []
rocks = []
blasts = []
score = 0
lives = 3
safe = 120  # ticks for which nothing can hit the ship
wave = 0

def add_rock(at, radius):
    way = forward(random.uniform(0, 6.28))
    speed = ROCK_SPEED * (2 - radius / 40)
    rocks.append({
        "pos": list(at),
        "vel": [speed * way[0], speed * way[1]],
        "radius": radius,
        "angle": random.uniform(0, 6.28),
    })

def drift(thing):
    moved = move(thing["pos"], thing["vel"])
    thing["pos"] = wrap(moved, WIDTH, HEIGHT)

def fly():
    global pos, vel, angle
    angle += TURN * (key("right") - key("left"))
    pos = wrap(move(pos, vel), WIDTH, HEIGHT)
    vel = friction(vel, FRICTION)
    if key("up"):
        vel = thrust(vel, angle, THRUST)
        sound("thrust")
    if pressed("space"):
        shot_vel = thrust(list(vel), angle, SHOT_SPEED)
        shots.append({"pos": list(pos), "vel": shot_vel, "age": 0})
        sound("shot")

def destroy(rock):
    rocks.remove(rock)
    blasts.append({"pos": list(rock["pos"]), "age": 0})
    sound("explosion")
    if rock["radius"] > 10:
        add_rock(rock["pos"], rock["radius"] / 2)
        add_rock(rock["pos"], rock["radius"] / 2)

def collide(rock):
    global score, lives, safe
    for shot in shots:
        if distance(shot["pos"], rock["pos"]) < rock["radius"] + 2:
            shots.remove(shot)
            score += 10
            destroy(rock)
            return
    if safe == 0 and intersect(pos, SHIP_RADIUS, rock["pos"], rock["radius"]):
        lives -= 1
        safe = 120
        destroy(rock)

def update():
    global shots, blasts, safe, wave
    if not rocks:
        wave += 1
        safe = 120
        for i in range(3 + wave):
            add_rock([random.uniform(0, WIDTH), 0], 40)
    fly()
    for thing in shots + rocks:
        drift(thing)
    for thing in shots + blasts:
        thing["age"] += 1
    shots = [shot for shot in shots if shot["age"] < 55]
    blasts = [blast for blast in blasts if blast["age"] < 25]
    for rock in list(rocks):
        rock["angle"] += 0.01
        collide(rock)
    safe = max(safe - 1, 0)
    if lives == 0:
        stop(f"Game over: {score} points")

def draw():
    for rock in rocks:
        sprite("rock", rock["pos"], rock["angle"], rock["radius"])
    for shot in shots:
        sprite("shot", shot["pos"])
    for blast in blasts:
        sprite("explosion", blast["pos"], 0, 2 * blast["age"], "orange")
    sprite("ship", pos, angle, SHIP_RADIUS, "skyblue", flame=key("up"))
    if safe > 0:
        circle(pos, 2 * SHIP_RADIUS, "steelblue", fill=False)
    text(f"Score {score}   Lives {lives}", [20, 24])
