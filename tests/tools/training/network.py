"""A small rectified network that gives odds, fitted by Adam."""

from itertools import pairwise

import numpy as np


class Network:
    def __init__(self, sizes, rng):
        self.parts, self.rng = [], rng
        for inputs, outputs in pairwise(sizes):
            first = rng.normal(0, inputs**-0.5, (inputs, outputs))
            self.parts += [first.astype(np.float32), np.zeros(outputs, np.float32)]
        self.moments = [[np.zeros_like(part), np.ones_like(part) * 1e-4] for part in self.parts]

    def layers(self, inputs):
        layers = [inputs.astype(np.float32)]
        for at in range(0, len(self.parts), 2):
            sums = layers[-1] @ self.parts[at]
            sums += self.parts[at + 1]
            last = at + 2 == len(self.parts)
            layers.append(1 / (1 + np.exp(-sums)) if last else np.maximum(sums, 0, out=sums))
        return layers

    def __call__(self, inputs):
        batches = np.array_split(inputs, 1 + len(inputs) // 512)  # that fit the processor's cache
        return np.concatenate([self.layers(batch)[-1][:, 0] for batch in batches])

    def study(self, examples, batches, rate):
        for _ in range(batches):
            inputs, targets = examples[self.rng.integers(len(examples))]
            rows = self.rng.integers(len(targets), size=256)
            self.learn(inputs[rows], targets[rows], rate)

    def learn(self, inputs, targets, rate):
        *layers, odds = self.layers(inputs)
        error, gradients = (odds - targets[:, None]) / len(targets), []
        for at in reversed(range(len(layers))):
            gradients[:0] = [layers[at].T @ error, error.sum(0)]
            if at:
                error = error @ self.parts[2 * at].T * (layers[at] > 0)
        for part, gradient, (mean, square) in zip(self.parts, gradients, self.moments, strict=True):
            mean[:] += 0.1 * (gradient + 1e-12 - mean)  # 1e-12 keeps dead units out of denormals
            square[:] += 0.002 * (gradient * gradient + 1e-16 - square)
            part[:] -= rate * mean / (np.sqrt(square) + 1e-8)

    def matrices(self):
        """Each layer, with its bias as the last row."""
        return [np.vstack(self.parts[at : at + 2]) for at in range(0, len(self.parts), 2)]
