# The 27 papers behind the 358 records of https://doi.org/10.1039/d6gc01077f, by that paper's numbers.
# Model-transcribed from its reference list, which gives no DOIs.
format: 1
title: the supplement of Li et al. 2026 (10.1039/d6gc01077f)
# Its section 2.1 says that conversions were corrected for gas expansion, and efficiencies use discharge power.
set: {conversion_basis: corrected, power_kind: discharge}
references:
  8: "A. Ozkan, A. Bogaerts and F. Reniers, J. Phys. D: Appl. Phys., 2017, 50, 084004"
  9: "Q. Yu, M. Kong, T. Liu, J. Fei and X. Zheng, Plasma Chem. Plasma Process., 2012, 32, 153–163"
  39: "J. Li, G. Palma, J. Xu, F. Gallucci, A. Bogaerts and S. Li, Energy Convers. Manage., 2026, 356, 121210"
  45: "S. Paulussen, B. Verheyde, X. Tu, C. De Bie, T. Martens, D. Petrovic, A. Bogaerts and B. Sels, Plasma Sources Sci. Technol., 2010, 19, 034015"
  46: "N. Lisi, U. Pasqual Laverdura, R. Chierchia, I. Luisetto and S. Stendardo, Sci. Rep., 2023, 13, 7394"
  47: "D. Mei, Y.-L. He, S. Liu, J. Yan and X. Tu, Plasma Processes Polym., 2016, 13, 544–556"
  48: "P. Wu, X. Li, N. Ullah and Z. Li, Mol. Catal., 2021, 499, 111304"
  49: "A. Ozkan, T. Dufour, T. Silva, N. Britun, R. Snyders, A. Bogaerts and F. Reniers, Plasma Sources Sci. Technol., 2016, 25, 025013"
  50: "M. Alliati, D. Mei and X. Tu, J. CO2 Util., 2018, 27, 308–319"
  51: "N. Lu, C. Zhang, K. Shang, N. Jiang, J. Li and Y. Wu, J. Phys. D: Appl. Phys., 2019, 52, 224003"
  52: "G. Niu, Y. Qin, W. Li and Y. Duan, Plasma Chem. Plasma Process., 2019, 39, 809–824"
  53: "D. Mei, X. Zhu, Y.-L. He, J. D. Yan and X. Tu, Plasma Sources Sci. Technol., 2014, 24, 015011"
  54: "B. Wang, X. Wang and B. Zhang, Front. Chem. Sci. Eng., 2021, 15, 687–697"
  55: "D. Mei and X. Tu, J. CO2 Util., 2017, 19, 68–78"
  56: "R. Aerts, W. Somers and A. Bogaerts, ChemSusChem, 2015, 8, 702–716"
  57: "A. Zhou, D. Chen, C. Ma, F. Yu and B. Dai, Catalysts, 2018, 8, 256"
  58: "J. Li, S. Zhu, K. Lu, C. Ma, D. Yang and F. Yu, J. Environ. Chem. Eng., 2021, 9, 104654"
  59: "L. He, X. Yue, X. Liu and Z. Wu, J. Phys. D: Appl. Phys., 2025, 58, 105204"
  60: "H. Yukio, P. Emeraldi, T. Imai and S. Kambara, Int. J. Plasma Environ. Sci. Technol., 2023, 17, e01007"
  61: "I. Michielsen, Y. Uytdenhouwen, J. Pype, B. Michielsen, J. Mertens, F. Reniers, V. Meynen and A. Bogaerts, Chem. Eng. J., 2017, 326, 477–488"
  62: "D. Ray, P. Chawdhury, K. V. S. S. Bhargavi, S. Thatikonda, N. Lingaiah and Ch. Subrahmanyam, J. CO2 Util., 2021, 44, 101400"
  63: "M. Umamaheswara Rao, K. Bhargavi, G. Madras and Ch. Subrahmanyam, Chem. Eng. J., 2023, 468, 143671"
  64: "X. Duan, Z. Hu, Y. Li and B. Wang, AIChE J., 2015, 61, 898–903"
  65: "M. Xia, W. Ding, C. Shen, Z. Zhang and C. Liu, Ind. Eng. Chem. Res., 2022, 61, 10455–10460"
  66: "D. Mei, X. Zhu, C. Wu, B. Ashford, P. T. Williams and X. Tu, Appl. Catal., B, 2016, 182, 525–532"
  67: "Y. Gao, R. Zhou, B. Chen, L. Xiao, X. Zhao, J. Sun, R. Zhou, J. Zhang and Z. Liu, ACS Sustainable Chem. Eng., 2024, 12, 10993–11005"
  68: "Y. Uytdenhouwen, S. Van Alphen, I. Michielsen, V. Meynen, P. Cool and A. Bogaerts, Chem. Eng. J., 2018, 348, 557–568"
