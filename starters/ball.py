# A bouncing ball. Drag a slider, or change a line.
GRAVITY = 0.3
BOUNCE = 0.9
RADIUS = 20

pos = [100, 100]
vel = [3, 0]

def update():
    vel[1] += GRAVITY
    pos[0] += vel[0]
    pos[1] += vel[1]
    if pos[1] > HEIGHT - RADIUS and vel[1] > 0:
        pos[1] = HEIGHT - RADIUS
        vel[1] = -BOUNCE * vel[1]
    if pos[0] < RADIUS or pos[0] > WIDTH - RADIUS:
        vel[0] = -vel[0]
    if pressed("space"):
        vel[1] = -10

def draw():
    circle(pos, RADIUS, "orange")
    text("Space kicks the ball", [20, 24], "grey")
