from collections import deque

beta = 0.3
gamma = 0.1
R0 = beta / gamma
dt = 0.25  # time step (days)


def sir_ode(S, I, R):
    return -beta * S * I, beta * S * I - gamma * I, gamma * I


def euler_step(state):
    return [value + dt * slope for value, slope in zip(state, sir_ode(*state), strict=True)]


history = deque([[0.99, 0.01, 0.0]], maxlen=400)
while history[-1][1] > 0.001:
    history.append(euler_step(history[-1]))
print(f"{history[-1][2]:.0%} of the population was infected")
