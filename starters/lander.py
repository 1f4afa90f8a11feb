# Land softly: under 1 px a tick.
GRAVITY = 0.02
ENGINE = 0.055
GROUND = 540

pos = [120, 80]
vel = [1.4, 0]
fuel = 150

def update():
    global fuel
    vel[1] += GRAVITY
    if key("up") and fuel > 0:
        vel[1] -= ENGINE
        fuel -= 1
    pos[0] += vel[0]
    pos[1] += vel[1]
    if pos[1] >= GROUND - 16:
        stop("Landed!" if vel[1] < 1 else "Crash")

def draw():
    line([0, GROUND], [800, GROUND], "grey")
    sprite("ship", pos, -1.57, flame=key("up") and fuel > 0)
    text(f"Fuel {fuel}", [20, 24])
