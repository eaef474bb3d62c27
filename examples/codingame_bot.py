"""The smallest bot for `--protocol codingame`: it plays the first legal move that it is sent."""

while True:
    opponents_move = input()  # "row column", or "-1 -1" if this bot begins
    legal_moves = [input() for _ in range(int(input()))]
    print(legal_moves[0], flush=True)
