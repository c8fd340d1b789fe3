"""The figures of Aranha's thesis (2011), chapters 3 and 4."""

# Tables 3.2 and 3.3, on the Core i7. By polynomial: the terms of √x, and the cycles of a root.
ROOTS = {
    "x^113+x^9+1": (2, 22),
    "x^127+x^63+1": (2, 17),
    "x^163+x^7+x^6+x^3+1": (79, 167),
    "x^163+x^57+x^49+x^29+1": (4, 84),
    "x^233+x^74+1": (6, 117),
    "x^233+x^159+1": (2, 74),
    "x^239+x^158+1": (4, 94),
    "x^239+x^81+1": (2, 71),
    "x^251+x^7+x^4+x^2+1": (166, 231),
    "x^251+x^89+x^81+x^3+1": (4, 88),
    "x^283+x^12+x^7+x^5+1": (68, 292),
    "x^283+x^97+x^89+x^87+1": (4, 103),
    "x^409+x^87+1": (2, 135),
    "x^571+x^10+x^5+x^2+1": (273, 849),
    "x^571+x^193+x^185+x^5+1": (4, 174),
    "x^1223+x^255+1": (2, 114),
}
# Table 3.3, on the Core i7: square, López and Dahab's product, the product by shuffles, inversion.
SHUFFLE_FIELDS = {
    "x^113+x^9+1": (24, 116, 176, 3_446),
    "x^127+x^63+1": (16, 165, 169, 3_894),
    "x^163+x^7+x^6+x^3+1": (48, 216, 313, 5_756),
    "x^233+x^74+1": (34, 246, 403, 10_074),
    "x^239+x^158+1": (47, 261, 412, 10_101),
    "x^251+x^7+x^4+x^2+1": (58, 323, 475, 10_761),
    "x^283+x^12+x^7+x^5+1": (55, 400, 647, 13_608),
    "x^409+x^87+1": (50, 715, 1_265, 24_012),
    "x^571+x^10+x^5+x^2+1": (94, 1_197, 2_285, 40_226),
    "x^1223+x^255+1": (110, 3_912, 7_367, 161_577),
}
# Table 3.4, the library mpFq on the Core i7: square, root, product, inversion.
MPFQ = {"x^113+x^9+1": (36, 128, 129, 5_430), "x^251+x^7+x^4+x^2+1": (102, 526, 458, 17_907)}
# Table 3.5, thousands of cycles on the Core i7: kP, kG, kG + lQ.
SHUFFLE_CURVES = {
    "sect239k1": (260, 184, 400),
    "curve2251": (537, 157, 852),
    "K-283": (386, 275, 599),
    "B-283": (793, 212, 1_140),
    "K-571": (1_656, 1_185, 2_645),
    "B-571": (4_440, 1_145, 5_822),
}

# Chapter 4's figures are for Westmere and ICC, as the ratios that the thesis states are.
# Table 4.2, for m = 233, 251 and 409.
FIELD = {
    "Product": (128, 159, 348),
    "López and Dahab's product": (367, 429, 761),
    "Square root": (60, 144, 56),
    "Square": (35, 59, 49),
    "Half-trace": (150, 212, 320),
    "Inversion": (2_914, 3_878, 9_350),
}
# Table 4.3, for B-233 and B-409.
POINTS = {
    "Doubling": (710, 1_655),
    "Mixed addition": (1_233, 3_079),
    "Addition": (1_961, 4_922),
    "Halving": (417, 878),
}
# Table 4.4, in thousands of cycles. By method and width, for m = 233 and 409.
RANDOM = {
    "Double and add": {3: (238, 989), 4: (229, 944)},
    "Halve and add": {3: (192, 756), 4: (182, 705)},
    "Double beside halve": {3: (118, 466), 4: (116, 445)},
}
KOBLITZ = {
    "τ-NAF": {3: (110, 416), 4: (95, 355), 5: (90, 328)},
    "τ-NAF, right to left": {3: (98, 389), 4: (89, 339), 5: (93, 332)},
    "(τ, τ)": {3: (74, 248), 4: (65, 214), 5: (58, 191)},
    "(τ, 1/τ)": {3: (78, 248), 4: (69, 214), 5: (63, 194)},
}
CURVE2251_LADDER = 282
