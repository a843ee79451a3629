"""The network: plain convolutions down to a sixteenth of the size, and back."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, pixel_shuffle
from torch.nn.utils.fusion import fuse_conv_bn_eval

from gesture_solitaire.vision.finder import CLOSE_UP_PX, Channel

RARE = -5.0
"""The first guess at the log odds of a palm or a face in a cell."""


class Layer(nn.Sequential):
    def __init__(self, inputs: int, outputs: int, stride: int = 1, side: int = 3) -> None:
        convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs, momentum=0.02), nn.ReLU(inplace=True))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.to_quarter = nn.Sequential(Layer(3, 16, stride=2), Layer(16, 32, stride=2))
        self.to_eighth, self.at_eighth = Layer(32, 64, stride=2), Layer(64, 64)
        self.to_sixteenth = Layer(64, 96, stride=2)
        self.at_sixteenth = nn.ModuleList(Layer(96, 96) for _ in range(3))
        self.back_to_eighth, self.merge = Layer(96, 64, side=1), Layer(64, 64)
        self.cells = nn.Conv2d(64, len(Channel), 1)
        self.back_to_quarter, self.mask = Layer(64, 32, side=1), nn.Conv2d(32, 4, 3, padding=1)
        self.cells.bias.data[[Channel.PALM, Channel.FACE]] = RARE

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        """`Channel`s for each cell, and the log odds of the hand's mask at half the picture's size."""
        quarter = self.to_quarter(picture)
        eighth = self.to_eighth(quarter)
        eighth = eighth + self.at_eighth(eighth)
        sixteenth = self.to_sixteenth(eighth)
        for layer in self.at_sixteenth:
            sixteenth = sixteenth + layer(sixteenth)
        eighth = self.merge(eighth + interpolate(self.back_to_eighth(sixteenth), scale_factor=2))
        quarter = quarter + interpolate(self.back_to_quarter(eighth), scale_factor=2)
        return self.cells(eighth), pixel_shuffle(self.mask(quarter), 2)

    def fold(self) -> None:
        """Build the normalisation into the convolutions, so that both kinds of crop share it from here on."""
        self.eval()
        for layer in self.modules():
            if isinstance(layer, Layer):
                layer[0], layer[1] = fuse_conv_bn_eval(layer[0], layer[1]), nn.Identity()

    def export(self, path: Path) -> None:
        torch.onnx.export(
            self,
            (torch.zeros(1, 3, CLOSE_UP_PX, CLOSE_UP_PX),),
            path,
            input_names=["picture"],
            output_names=["cells", "mask"],
            dynamic_axes={"picture": {2: "height", 3: "width"}},
            dynamo=False,  # the newer exporter writes the source's paths into the file
        )
