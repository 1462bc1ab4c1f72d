from magicqueens.models import rule


@rule
def low(model, x):
    model.add(x.flat[0] < 3)
