# Pong for the simplegui module, as a learner might write it.
import random

import simplegui

WIDTH = 600
HEIGHT = 400
ball = [300.0, 200.0]
ball_vel = [3.0, -2.0]
paddles = [200.0, 200.0]
paddle_vel = [0.0, 0.0]
scores = [0, 0]


def draw(canvas):
    for x in (8, WIDTH / 2, WIDTH - 8):
        canvas.draw_line([x, 0], [x, HEIGHT], 1, "White")
    ball[0] += ball_vel[0]
    ball[1] += ball_vel[1]
    if not 20 < ball[1] < HEIGHT - 20:
        ball_vel[1] = -ball_vel[1]
    for side, x in enumerate((4, WIDTH - 4)):
        paddles[side] = min(max(paddles[side] + paddle_vel[side], 40), HEIGHT - 40)
        if abs(ball[0] - x) < 24:
            if abs(ball[1] - paddles[side]) < 40:
                ball_vel[0] *= -1.1
            else:
                scores[1 - side] += 1
                ball[:] = [300.0, 200.0]
                ball_vel[:] = [random.choice([-3, 3]), -random.randrange(1, 4)]
        y = paddles[side]
        canvas.draw_polygon([[x - 4, y - 40], [x + 4, y - 40], [x + 4, y + 40], [x - 4, y + 40]], 1, "White", "White")
        canvas.draw_text(str(scores[side]), [230 + 120 * side, 60], 40, "White")
    canvas.draw_circle(ball, 20, 1, "White", "White")


def down(key):
    if key == simplegui.KEY_MAP["up"]:
        paddle_vel[1] = -4


frame = simplegui.create_frame("Pong", WIDTH, HEIGHT)
frame.set_draw_handler(draw)
frame.set_keydown_handler(down)
frame.add_button("Restart", scores.sort)
frame.start()
