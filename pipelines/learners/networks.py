"""The neural networks and the linear baseline of Li et al. 2026 (10.1039/d6gc01077f)."""

from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
import pydantic

from pipelines.learners.base import Learner, Span, Table
from pipelines.model.predictors import Network


class Linear(Learner):
    """Least squares."""

    def fit(self, table: Table, seed: int) -> Network:
        design = np.column_stack([table.x, np.ones(len(table.x))])
        solved = np.linalg.lstsq(design, table.y[:, : table.targets])[0]
        return Network((solved[:-1],), (solved[-1],))


class Ann(Learner):
    """Three ReLU layers, trained on the mean squared error of the scaled targets."""

    space: ClassVar[dict[str, Span]] = {
        "first": Span(8, 64),
        "second": Span(8, 64),
        "third": Span(8, 64),
        "learning_rate": Span(1e-3, 3e-2, log=True),
        "steps": Span(100, 600),
    }

    first: int = pydantic.Field(
        45, ge=1
    )  # the widths of the layers; the defaults are from the paper's Table 5
    second: int = pydantic.Field(13, ge=1)
    third: int = pydantic.Field(13, ge=1)
    learning_rate: float = pydantic.Field(5e-3, gt=0)
    steps: int = pydantic.Field(400, ge=1)
    batch: int = pydantic.Field(256, ge=1)

    def loss(self, said: Any, measured: Any, table: Table) -> Any:
        return (said - measured).square().mean()

    def fit(self, table: Table, seed: int) -> Network:
        import torch

        torch.set_num_threads(1)
        random = torch.Generator().manual_seed(seed)
        x, y = (
            torch.tensor(values, dtype=torch.float32) for values in (table.x, table.y[:, : table.targets])
        )
        widths = list(pairwise([x.shape[1], self.first, self.second, self.third, y.shape[1]]))
        weights = [
            (torch.randn(shape, generator=random) / shape[0] ** 0.5).requires_grad_() for shape in widths
        ]
        biases = [torch.full((width,), 0.05, requires_grad=True) for _, width in widths]
        optimizer = torch.optim.Adam([*weights, *biases], lr=self.learning_rate, fused=True)
        for _ in range(self.steps):
            rows = torch.randperm(len(x), generator=random)[: self.batch]
            said = x[rows]
            for layer, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
                said = torch.addmm(bias, said.relu() if layer else said, weight)
            optimizer.zero_grad()
            self.loss(said, y[rows], table).backward()
            optimizer.step()
        return Network(
            *(tuple(part.detach().double().numpy() for part in parts) for parts in (weights, biases))
        )


class Pinn(Ann):
    """The same network, with a penalty on predictions past the study's bounds, in the targets' own units."""

    second: int = pydantic.Field(38, ge=1)
    third: int = pydantic.Field(20, ge=1)
    penalty: float = pydantic.Field(1e-3, ge=0)

    def loss(self, said: Any, measured: Any, table: Table) -> Any:
        past = (said - said.clamp(*said.new_tensor(table.bounds))) * said.new_tensor(table.units)
        return super().loss(said, measured, table) + self.penalty * past.square().sum(dim=1).mean()
