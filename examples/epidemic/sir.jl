function sir_ode(u, p)
    S, I, R = u
    β, γ = p
    return [-β * S * I, β * S * I - γ * I, γ * I]
end

function simulate(u, p; steps = 400)
    for _ in 1:steps
        u = u + 0.25 * sir_ode(u, p)
    end
    return u
end

println(simulate([0.99, 0.01, 0.0], (0.3, 0.1)))
