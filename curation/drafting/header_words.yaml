# The words by which `study new` tells what a column holds. Each entry is a regular expression for whole
# words, in any case, where * stands for any ending. Commas part the entries.

# What an experiment yields, or what is worked out from that.
result: >-
  conv, conversions?(?! temp), converted, select(?:iv*)?, sel, yields?, (?<!co)efficien*, eff, productiv*,
  produced, production(?! (?:method|route)), formed, formation(?! (?:energ|enthalp)*),
  (?<!of )generat(?:ed|ion), evolution, evolved, sty, tof, ton, turnover*, ee, ec, aq[ye], qe, qy, ipce, sth,
  farad*, activity, performance, (?<!of )outlet, out, exit, effluent, off ?gas, tail gas, unreacted,
  unconverted, (?:main|major|by) ?products?, (?<=.)products?, products?(?=.), o/p, olefin/paraffin, solar to,
  splitting$, cb$, energy per, cost of energy, syngas ratio,
  (?:energy|power|electricity) (?:cost|requirement|demand), (?:energy|electricity) consum*, sec$,
  (?:CO2|CH4|O2) consum*, balance(?! gas), closure, recovery, removal, degradation, deactivat*, decay, loss,
  retention(?! time), stability(?! test), lifetime, durability, coke, coking,
  (?:carbon|c) (?:deposit*|accumul*|laydown), deposited (?:carbon|c), spent, used (?:cat|sample)*,
  (?:after|post) ?(?:the )?(?:reaction|test|run|use|mortem)*, released, activation energy, light ?off, onset,
  tafel, partial current, photocurrent, chain growth, expansion factor, errors?, err, uncertaint*, sd, std$,
  stdev, std dev*, deviation, rmse, residual, predict*, results?, response, outcome, target$, score,
  objective, rank*, umsatz, ausbeute, selektivität, rendement

# A rate is a result, unless it is one that is set.
rate: >-
  rates?
set_rate: >-
  flow*, feed*, heating, cooling, ramp*, scan, sweep, stir*, rotation, pulse, repetition, gas rate

# A quantity of the feed, even under a symbol such as X.
feed: >-
  feed*, fed, inlet, input, initial, (?<=.)(?-i:in)$, ^reac, raw materials?, reactants?, supplied

# Bookkeeping, whatever else the header says.
bookkeeping: >-
  id$, identifier, cluster(?! (?:size|diam)), year, date, doi, comments?, remarks?

# Bookkeeping, if the header has no other words.
bookkeeping_word: >-
  no, nr, num, number, n°, id, idx, index, serial, key, code, label, name, run, entry, exp, expt, experiment,
  test, trial, row, record, point, data, dataset, sample, specimen, replicate, repeat, rep, iteration, round,
  batch, campaign, series, set, split, fold, train, cluster, class, group, order, unnamed, article, paper,
  publication, pub, published, ref, reference, study, literature, first, authors?, title, journal, publisher,
  volume(?= no), issue, pages?, year, date, timestamp, operator, user, country, institution, url, link, file,
  filename, notebook, notes?, comments?, remarks?, status, of, the, s(?= no), sl, sr(?= no), kmeans, pca,
  umap, tsne, s/n, case, source(?= (?:no|nr|num)), lab ?book, cat(?:alyst)?(?= (?:no|nr|num))

# Bookkeeping, or else a real input.
doubtful_bookkeeping: >-
  ^(?:group|class|set|series|order|batch|case|name|sample|label|code)$

# Bookkeeping that names the paper.
paper: >-
  article, paper, publication, pub, ref, reference, study, literature

# No more than a catalyst's name.
catalyst_name: >-
  ^(?:(?:photo|electro)?catalyst|cat|material|sample)(?: (?:name|id|code|label|no))?$, ^name$

# How a catalyst was made.
pretreatment: >-
  t?calc, calcin*, anneal*, dry(?:ing)? (?:temp|time)*, ag(?:e?ing), pre ?treat*, pre ?reduc*, activation,
  pyroly*, carboni[sz]*, hydrothermal, solvothermal, sinter*, milling, synthes*(?! gas), prep, prepar*, precursor*,
  impregn*, (?:co)?precipit*, sol gel, combustion method
reduction: >-
  t?red, (?<!CO2 )reduc(?:tion|ed|ing)(?! agent)

# What a catalyst is.
catalyst: >-
  (?:photo|electro|co)?catalysts?, cat, materials?, formula, composition, metals?, metallic, active,
  supports?, carrier(?! gas), promot[eo]rs?, dop(?:ant|ing|ed)s?, additives?, ad(?=\d), (?-i:[MAB])(?= ?\d\b),
  [ab] site, cations?, anions?, elements?, alloy, oxides?, zeolites?, perovskite, mof, ligands?,
  semiconductor, sensiti[sz]er, binder, ionomer, packing, beads?, family, morpholog*, facet,
  (?<!reaction )phase, structure, crystal*, lattice, s? ?bet, ssa, surface area, specific surface, pores?,
  porosity, particle, grain, dispersion, basicity, acidity, (?:acid|basic) sites?, vacanc*, uptake, tpr, tpd,
  reducibility, band ?gap, (?:conduction|valence) band, d.band, work function, electronegativ*, ioni[sz]ation,
  electron affinity, (?:atomic|ionic|covalent) *, atom (?:number|no), valence, oxidation state,
  (?:formation|binding|adsorption|cohesive) (?:energ|enthalp)*, (?:heat|enthalpy) of *,
  (?:melting|boiling) point, molar mass, molecular weight, mw, tolerance factor, coordination, si/al, method,
  modifiers?, cathode, anode, conductivity, ^period$, ^eg$, H2 consum*
not_of_catalyst: >-
  gas, electrolyte, (?<!melting )temp, (?<!melting )temperatur*, flow*, power, current, volt*,
  (?<!ionization )(?<!ionisation )potential
catalyst_share: >-
  loadings?, content, wt

# How much catalyst is in the reactor, which is a condition.
catalyst_charge: >-
  (?:(?:photo)?cat(?:alyst)?|sample) (?:mass|weight|amount|dos*|conc*|load*|charge|volume), [mw] ?cat,
  (?:mass|weight|amount) of (?:the )?(?:photo)?cat*

# What the reactor fixes.
geometry: >-
  (?<!band )gap, reactor(?! (?:temp|press|wall temp|t$|p$))*,
  (?:inter ?)?electrodes? (?:dist|spac|length|diam|area|width)*,
  (?:inner|outer|ground|hv|high voltage) electrode,
  (?:discharge|plasma|bed|tube|zone) (?:length|volume|height|diameter),
  (?:inner|outer|internal|nozzle) diameter, ^length, ^diameter, (?:barrier|wall) thickness, dielectric,
  barrier, cell (?:type|design|configuration), (?:plasma|discharge) type, (?:irradiat|illuminat)* area

# Set, or the response to what was set.
electrical: >-
  volt*, potential, overpotential, current, bias, vs (?:rhe|she|nhe|sce|ag),
  ^[uvei] ?(?:dis|cell|app|pp|rms)*, ^j$

# What is set for a run.
condition: >-
  temp, temperatur*,
  pressure, press, ^[tpmλ]$, flow*, [gwl]hsv, sv, space (?:velocity|time), w/f, residence, contact, time,
  duration, tos, cycles?, power, sei, sie, energy (?:input|density), freq*, duty, pulse*, light, lamp,
  wavelength, intensity, irradia*, illumina*, ph, electrolyte, [ca]+(?:th|n)olyte, solvent, base, reagent,
  substrate, sacrificial, scavenger, membrane, equiv*, stir*, humidity, dilu*, inert, carrier gas,
  balance gas, (?-i:Ar|He), argon, helium, heating, ramp, scan, s/c, o/c, steam to carbon, reductant, oxidant,
  agent, recycle, reference electrode

# How much there is of something.
amount: >-
  conc*, mass, (?<!molecular )weight, amount, dos(?:e|age), load*, content, share, frac*, wt, mol, percent*

# Quantities that may be negative.
signed: >-
  energy, enthalpy, entropy, potential, overpotential, bias, log, ln, affinity, change, shift, Δ*
