"""Train the network that finds the hand. It needs the `train` extra; docs/finder.md says more."""

import argparse
import copy
import math
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import torch
from training.crops import Crop, Cropper
from training.library import build_library
from training.losses import losses
from training.masks import hand_masks
from training.network import Layer, Network
from training.stills import Label, read_stills

from gesture_solitaire.vision.finder import Channel, detection_at

CLOSE_UPS, SEARCHES = 48, 20
"""Crops of each kind in a step. They cost about the same."""
RATE, LAST_RATE, FOLDED_RATE, DECAY = 3e-3, 2.2e-4, 7e-5, 0.05
WARMING, FOLDED = 0.005, 0.06
"""The shares of the steps at the start, and at the end."""
REPORTS = 20
TEMPTED = -2.0
"""The log odds from which a false find is worth showing again."""


def answers(network: Network, crops: list[Crop]) -> tuple[torch.Tensor, torch.Tensor]:
    pictures = torch.from_numpy(np.array([crop.picture for crop in crops], np.float32)).permute(0, 3, 1, 2)
    with torch.autocast("cpu", torch.bfloat16):
        return network(pictures)


def note_mistakes(cropper: Cropper, cells: torch.Tensor, crops: list[Crop]) -> None:
    for crop, answer in zip(crops, cells.detach().float().numpy(), strict=True):
        row, column = divmod(int(answer[Channel.PALM].argmax()), answer.shape[2])
        if not crop.is_pasted and answer[Channel.PALM, row, column] > TEMPTED:
            palm, radius_px, direction, *_ = detection_at(answer, row, column)
            cropper.note_mistake(crop, Label(np.array(palm), radius_px, np.array(direction), 0, 0))


def rate_at(progress: float) -> float:
    if progress >= 1 - FOLDED:
        return FOLDED_RATE * (1 - progress) / FOLDED
    return float(np.interp(progress, (0, WARMING, 1 - FOLDED), (0, RATE, LAST_RATE)))


class Optimiser:
    """Muon for the inner kernels, which learns more from each crop, and AdamW for the rest."""

    def __init__(self, network: Network, decay: float) -> None:
        layers = [layer[0].weight for layer in network.modules() if isinstance(layer, Layer)]
        self._kernels = {kernel: _flat(kernel.data) for kernel in layers[1:]}
        others = [each for each in network.parameters() if each not in self._kernels]
        self._optimisers = (
            torch.optim.Muon(self._kernels.values(), weight_decay=decay, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
        )

    def step(self, rate: float) -> None:
        for kernel, flat in self._kernels.items():
            flat.grad = _flat(kernel.grad.contiguous(memory_format=torch.channels_last))
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def _flat(kernel: torch.Tensor) -> torch.Tensor:
    """A matrix that shares its memory."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def train(cropper: Cropper, held_out: list[list[Crop]], steps: int, output: Path) -> None:
    network = Network().to(memory_format=torch.channels_last)
    optimiser, totals, folding = Optimiser(network, DECAY), Counter(), math.ceil(steps * (1 - FOLDED))
    for step in range(1, steps + 1):
        if step == folding:
            network.fold()
            optimiser = Optimiser(network.to(memory_format=torch.channels_last), decay=0)
        network.zero_grad()
        for make, count in ((cropper.close_up, CLOSE_UPS), (cropper.search, SEARCHES)):
            crops = [make() for _ in range(count)]
            cells, mask = answers(network, crops)
            parts = losses(cells, mask, crops)
            (sum(parts.values()) * count / CLOSE_UPS).backward()
            note_mistakes(cropper, cells, crops)
            totals[make.__name__] += parts["palm"].item() * REPORTS / steps
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step(rate_at(step / steps))
        if step % (steps // REPORTS) == 0:
            report(step, copy.deepcopy(network).eval(), totals, held_out, output)
            totals.clear()


@torch.no_grad()
def report(step: int, network: Network, totals: Counter, held_out: list[list[Crop]], output: Path) -> None:
    print(f"Step {step}, palm loss:", *(f"{name} {loss:.3f}" for name, loss in totals.items()))
    for crops in held_out:
        parts = losses(*answers(network, crops), crops)
        print("  held out:", *(f"{name} {loss:.3f}" for name, loss in parts.items()), flush=True)
    network.export(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with stills/ and footage/")
    parser.add_argument("--output", type=Path, default=Path("build/finder.onnx"))
    parser.add_argument("--masks", type=Path, default=Path("build/masks.npy"), help="made once, and kept")
    parser.add_argument("--steps", type=int, default=49_800)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    stills = read_stills(args.shared / "stills")
    masks = hand_masks(stills, args.masks)
    torch.set_num_threads(1)  # the result then does not depend on the number of cores
    cv2.setNumThreads(1)

    def cropper_for(is_held_out: bool) -> Cropper:
        chosen = [pair for pair in zip(stills, masks, strict=True) if pair[0].is_held_out == is_held_out]
        return Cropper(build_library(args.shared, *zip(*chosen, strict=True), args.seed), args.seed)

    examiner = cropper_for(is_held_out=True)
    held_out = [[make() for _ in range(1000)] for make in (examiner.close_up, examiner.search)]
    train(cropper_for(is_held_out=False), held_out, args.steps, args.output)


if __name__ == "__main__":
    main()
