# The names that papers use for materials. A study adds its own under `materials` of a composition field.
# Case, spaces and hyphens do not matter in a name. Each use of one is recorded as an assumption.

# A formula, and the names that are taken for it. A name whose composition varies much from one paper to
# the next, as GDC, LSCF, hydrotalcite, graphene oxide and N-doped carbon do, is left out on purpose.
names:
  SiO2: [silica, silica gel, fumed silica, mesoporous silica, quartz, quartz sand, quartz wool, cristobalite,
         Aerosil, Cab-O-Sil, SBA-15, SBA-16, MCM-41, MCM-48, KIT-5, KIT-6, FDU-12, KCC-1, DFNS, HMS, MCF, MSN,
         TUD-1, silicalite, silicalite-1, silicalite-2]
  Al2O3: [alumina, corundum, aluminium oxide, aluminum oxide]
  AlOOH: [boehmite, pseudoboehmite]
  TiO2: [titania, titanium dioxide, anatase, rutile, P25, P90, Degussa P25, Evonik P25, Aeroxide P25, TiO2 P25,
         TiO2 (P25), P25 TiO2, anatase TiO2, rutile TiO2, TiO2 (anatase), TiO2 (rutile)]
  CeO2: [ceria]
  ZrO2: [zirconia]
  MgO: [magnesia, magnesium oxide]
  CaO: [calcia, calcium oxide]
  ZnO: [zinc oxide]
  La2O3: [lanthana, lanthanum oxide]
  Sm2O3: [samaria]
  Y2O3: [yttria]
  Nb2O5: [niobia]
  Cr2O3: [chromia]
  Ga2O3: [gallia]
  In2O3: [indium oxide]
  Fe2O3: [hematite, haematite]
  Fe3O4: [magnetite]
  CaCO3: [calcite]
  CaMg(CO3)2: [dolomite]
  Mg2Al4Si5O18: [cordierite]
  Al6Si2O13: [mullite]
  Al2Si2O5(OH)4: [kaolinite, halloysite]
  Ca12Al14O33: [mayenite]
  Ca10(PO4)6(OH)2: [hydroxyapatite, hydroxylapatite, HAP]
  Zr0.852Y0.148O1.926: [YSZ, 8YSZ, yttria-stabilized zirconia, yttria-stabilised zirconia]  # 8 mol% Y2O3
  Zr0.942Y0.058O1.971: [3YSZ]
  NaAlSiO4: [4A, zeolite 4A, 4A zeolite, NaA]
  Na86Al86Si106O384: [13X, zeolite 13X, 13X zeolite]
  C: [carbon, AC, Ac, activated carbon, active carbon, activated charcoal, carbon black, CB, Vulcan, XC-72,
      XC-72R, Vulcan XC-72, Vulcan XC-72R, Ketjenblack, graphite, graphene, rGO, CNT, CNTs, MWCNT, MWCNTs, MWNT,
      MWNTs, SWCNT, SWCNTs, CNF, CNFs, CMK-3, OMC, mesoporous carbon, diamond, nanodiamond, C60]
  C3N4: [g-C3N4, carbon nitride, graphitic carbon nitride, GCN]
  BN: [h-BN, boron nitride]
  SiC: [silicon carbide, SiCnf]
  Ag: [silver]
  Au: [gold]
  Co: [cobalt]
  Cu: [copper]
  Fe: [iron]
  Ni: [nickel]
  Pd: [palladium]
  Pt: [platinum]
  Rh: [rhodium]
  Ru: [ruthenium]

# A zeolite's name does not fix its aluminium. Each is also known with H or Na before it, and with the word
# zeolite. With a ratio, as in "HY (Si/Al = 2.6)", the composition follows from that.
zeolites:
  # Without a ratio these are taken as SiO2: silicon is usually nine tenths of the framework or more.
  siliceous: [ZSM-5, ZSM-11, ZSM-22, MFI, beta, β, BEA, mordenite, MOR, ferrierite, FER, MCM-22, MCM-49, MWW,
              ITQ-2, SSZ-13]
  # Without a ratio these are refused.
  aluminous: [X, Y, USY, FAU, faujasite, chabazite, CHA]

# What an open oxygen count, as in CeOx or Zn0.1Zr0.9Ox, is taken for. It bears only on weights.
usual_oxides: [Li2O, Na2O, K2O, Rb2O, Cs2O, MgO, CaO, SrO, BaO, B2O3, Al2O3, Ga2O3, In2O3, SiO2, GeO2, SnO2, PbO,
               P2O5, Sb2O3, Bi2O3, Sc2O3, Y2O3, TiO2, ZrO2, HfO2, V2O5, Nb2O5, Ta2O5, Cr2O3, MoO3, WO3, Mn2O3,
               Re2O7, Fe2O3, RuO2, Co3O4, Rh2O3, IrO2, NiO, PdO, PtO2, CuO, Ag2O, ZnO, CdO, La2O3, CeO2, Pr6O11,
               Nd2O3, Sm2O3, Eu2O3, Gd2O3, Tb4O7, Dy2O3, Ho2O3, Er2O3, Tm2O3, Yb2O3, Lu2O3]
