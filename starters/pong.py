# Pong for two: W and S on the left, up and down on the right.
import random

PADDLE = 100
PADDLE_SPEED = 6
SPEED_UP = 1.1
RADIUS = 10

pos = [400, 300]
vel = [4, -2]
paddles = [300, 300]  # the middle of each
scores = [0, 0]

def serve(direction):
    pos[0], pos[1] = WIDTH / 2, HEIGHT / 2
    vel[0], vel[1] = 4 * direction, random.uniform(-3, 3)

def steer(side, up, down):
    y = paddles[side] + PADDLE_SPEED * (key(down) - key(up))
    paddles[side] = min(max(y, PADDLE / 2), HEIGHT - PADDLE / 2)

def defend(side):
    if abs(pos[1] - paddles[side]) < PADDLE / 2 + RADIUS:
        vel[0] = -SPEED_UP * vel[0]
        vel[1] = (pos[1] - paddles[side]) / 10
        sound("bounce")
    else:
        scores[1 - side] += 1
        serve(1 if side == 0 else -1)

def update():
    steer(0, "w", "s")
    steer(1, "up", "down")
    pos[0] += vel[0]
    pos[1] += vel[1]
    if pos[1] < RADIUS:
        vel[1] = abs(vel[1])
    if pos[1] > HEIGHT - RADIUS:
        vel[1] = -abs(vel[1])
    if pos[0] < 30 + RADIUS and vel[0] < 0:
        defend(0)
    if pos[0] > WIDTH - 30 - RADIUS and vel[0] > 0:
        defend(1)
    if max(scores) == 7:
        stop("Left wins!" if scores[0] == 7 else "Right wins!")

def draw():
    line([WIDTH / 2, 0], [WIDTH / 2, HEIGHT], "dimgrey")
    rect([18, paddles[0] - PADDLE / 2], [12, PADDLE], "turquoise")
    rect([WIDTH - 30, paddles[1] - PADDLE / 2], [12, PADDLE], "gold")
    text(scores[0], [WIDTH / 2 - 80, 50], "turquoise", 48)
    text(scores[1], [WIDTH / 2 + 50, 50], "gold", 48)
    circle(pos, RADIUS)
