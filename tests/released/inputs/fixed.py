"""A program that prints a magic square of the odd order that its source fixes."""

N = 3
for row in range(N):
    print([N * ((row + c + 1 + N // 2) % N) + (row + 2 * c + 1) % N + 1 for c in range(N)])
