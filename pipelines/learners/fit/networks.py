"""The neural networks of Li et al. 2026 (10.1039/d6gc01077f)."""

from itertools import pairwise
from typing import TYPE_CHECKING

import pydantic

from pipelines.learners.fit.learner import DesignMatrix, Learner
from pipelines.learners.predictors import DenseNetwork

if TYPE_CHECKING:
    from torch import Tensor


class NeuralNetwork(Learner):
    """Three ReLU layers, trained by Adam on the mean squared error of the scaled targets."""

    # The widths of the layers. The defaults are from the paper's Table 5.
    first: int = pydantic.Field(45, ge=1)
    second: int = pydantic.Field(13, ge=1)
    third: int = pydantic.Field(13, ge=1)
    learning_rate: float = pydantic.Field(5e-3, gt=0)
    steps: int = pydantic.Field(400, ge=1)
    batch: int = pydantic.Field(256, ge=1)

    @property
    def library(self) -> str:
        return "torch"

    def loss(self, predicted: "Tensor", measured: "Tensor", design: DesignMatrix) -> "Tensor":
        return (predicted - measured).square().mean()

    def fit(self, design: DesignMatrix, seed: int) -> DenseNetwork:
        import torch

        torch.set_num_threads(1)
        generator = torch.Generator().manual_seed(seed)
        x = torch.tensor(design.x, dtype=torch.float32)
        y = torch.tensor(design.y, dtype=torch.float32)
        weights = []
        biases = []
        for inputs, outputs in pairwise([x.shape[1], self.first, self.second, self.third, y.shape[1]]):
            initial = torch.randn((inputs, outputs), generator=generator) / inputs**0.5
            weights.append(initial.requires_grad_())
            biases.append(torch.full((outputs,), 0.05, requires_grad=True))

        optimizer = torch.optim.Adam([*weights, *biases], lr=self.learning_rate, fused=True)
        for _ in range(self.steps):
            rows = torch.randperm(len(x), generator=generator)[: self.batch]
            predicted = torch.addmm(biases[0], x[rows], weights[0])
            for weight, bias in zip(weights[1:], biases[1:], strict=True):
                predicted = torch.addmm(bias, predicted.relu(), weight)
            optimizer.zero_grad()
            self.loss(predicted, y[rows], design).backward()
            optimizer.step()
        return DenseNetwork(
            weights=tuple(weight.detach().double().numpy() for weight in weights),
            biases=tuple(bias.detach().double().numpy() for bias in biases),
        )


class PhysicsInformedNetwork(NeuralNetwork):
    """The same network, with a penalty on predictions past the study's bounds, in the targets' own units."""

    second: int = pydantic.Field(38, ge=1)
    third: int = pydantic.Field(20, ge=1)
    penalty: float = pydantic.Field(1e-3, ge=0)

    def loss(self, predicted: "Tensor", measured: "Tensor", design: DesignMatrix) -> "Tensor":
        lower = predicted.new_tensor(design.lower_bounds)
        upper = predicted.new_tensor(design.upper_bounds)
        excess = (predicted - predicted.clamp(lower, upper)) * predicted.new_tensor(design.target_units)
        return super().loss(predicted, measured, design) + self.penalty * excess.square().sum(dim=1).mean()
