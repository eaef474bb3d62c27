"""A global list whose marks are words, and a game loop at the top level."""

tablero = ["vacio"] * 9
LINEAS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def gano(ficha):
    for a, b, c in LINEAS:
        if tablero[a] == ficha and tablero[b] == ficha and tablero[c] == ficha:
            return True
    return False


def minimax(maximiza):
    if gano("pc"):
        return 1
    if gano("yo"):
        return -1
    if "vacio" not in tablero:
        return 0
    mejor = -5 if maximiza else 5
    for n in range(9):
        if tablero[n] == "vacio" and mejor != (1 if maximiza else -1):
            tablero[n] = "pc" if maximiza else "yo"
            valor = minimax(not maximiza)
            tablero[n] = "vacio"
            mejor = max(mejor, valor) if maximiza else min(mejor, valor)
    return mejor


def mejor_jugada():
    mejor, jugada = -5, 0
    for n in range(9):
        if tablero[n] == "vacio":
            tablero[n] = "pc"
            valor = minimax(False)
            tablero[n] = "vacio"
            if valor > mejor:
                mejor, jugada = valor, n
    return jugada


# The game.
while not gano("pc"):
    casilla = int(input("Casilla: ")) - 1
    if tablero[casilla] != "vacio":
        continue
    tablero[casilla] = "yo"
    if gano("yo") or "vacio" not in tablero:
        break
    # The computer's turn.
    tablero[mejor_jugada()] = "pc"
    # Its turn is over.
