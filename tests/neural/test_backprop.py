import numpy as np
import pytest

from helpers.neural.backprop import Layers, autograd_gradients, forward, worked_step


def test_gradients_agree_with_pytorch():
    np.testing.assert_allclose(worked_step().gradients, autograd_gradients(), rtol=1e-12)


def test_gradients_agree_with_finite_differences():
    step = worked_step()
    for nudge in np.eye(8).reshape(8, 2, 2, 2):
        up, down = (
            forward(Layers(*(step.weights + size * nudge)), step.inputs, step.target)[2]
            for size in (1e-6, -1e-6)
        )
        assert (up - down) / 2e-6 == pytest.approx((nudge * step.gradients).sum(), abs=1e-8)


def test_the_step_starts_wrong_and_lowers_the_loss():
    step = worked_step()
    assert step.hidden == pytest.approx(np.tanh([0.6, -0.1]))
    assert step.probabilities.argmax() != step.target.argmax()
    assert step.loss_after < step.loss
    assert worked_step(learning_rate=0).loss_after == step.loss
