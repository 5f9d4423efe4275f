"""A zero-dimensional model of a pulsed DBD in CO₂ and CH₄. All that it gives is simulated.

It is modelled on "Stacking Ensemble Learning-Assisted Simulation of Plasma-Catalyzed CO₂ Reforming of
Methane", here called the stacking paper. From the inputs to the results:

    lxcat, mechanism     the files: cross sections; species, steps and the reactor's settings
    boltzmann            the electrons' energy distribution, and from it their rate coefficients
    species, neutral     what each species is made of; the neutral chemistry, from Cantera
    network              the rate equations and their Jacobian
    chemistry            every reaction's constant at one moment, with those of `surface`
    reactor              the integration through the pulses, which gives an `outcome`
    conditions, sweep    many runs, whose gaps `surrogate` fills

`zdplaskin` reads another program's run as an outcome.
"""
