from magicqueens.models import rule


@rule
def low(model, q):
    model.add(q[0] < 2)


@low.check
def _(board):
    return board[0] < 3
