"""A mask for each photographed hand: Segment Anything's, kept within reach of the hand's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm
lazy from transformers import SamModel

from gesture_solitaire.images import Floats, Mask
from training.stills import KNUCKLES, MIDDLE_JOINTS, WRIST, Label, Still

SIDE_PX, TOKEN_PX = 128, 16
"""Segment Anything was made for 1024 pixels. One hand needs far fewer, at a sixtieth of the cost."""
MARGIN = 1.5
LEAST_RADIUS_PX = 8
"""Smaller hands have too few pixels to outline, and keep the capsules round their points."""
FINGERS = [[0, 1, 2, 3, 4], *([0, *range(knuckle, knuckle + 4)] for knuckle in KNUCKLES)]
IMAGENET_MEAN, IMAGENET_SPREAD = (123.7, 116.3, 103.5), 58.0


@dataclass(frozen=True)
class HandMask:
    mask: Mask
    to_picture: Floats
    is_exact: bool
    """Whether it is good enough to cut the hand out by."""


def hand_masks(stills: Sequence[Still], cache: Path) -> list[list[HandMask]]:
    """For each still, a mask for each of its hands."""
    hands = [(still, *each) for still in stills for each in zip(still.points, still.hands, strict=True)]
    if not cache.exists():
        large = [(still, points) for still, points, label in hands if label.radius_px >= LEAST_RADIUS_PX]
        model = _small_sam()
        logits = [_segment(model, batch) for batch in tqdm(list(batched(large, 32, strict=False)), "Masks")]
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.save(cache, np.concatenate(logits))
    segments = iter(np.load(cache))
    return [
        [
            _bounded(next(segments) if label.radius_px >= LEAST_RADIUS_PX else None, points, label)
            for points, label in zip(still.points, still.hands, strict=True)
        ]
        for still in stills
    ]


def _framing(points: Floats) -> Floats:
    low, high = points.min(axis=0), points.max(axis=0)
    scale = SIDE_PX / (MARGIN * max(*(high - low), 4))
    return np.column_stack([np.eye(2) * scale, SIDE_PX / 2 - scale * (low + high) / 2])


def _small_sam() -> SamModel:
    model = SamModel.from_pretrained("facebook/sam-vit-base").eval()
    encoder, tokens = model.vision_encoder, SIDE_PX // TOKEN_PX
    places = torch.nn.functional.interpolate(encoder.pos_embed.permute(0, 3, 1, 2), tokens, mode="area")
    encoder.pos_embed.data = places.permute(0, 2, 3, 1)
    encoder.patch_embed.image_size = (SIDE_PX, SIDE_PX)
    for layer in encoder.layers:
        if window := layer.window_size:
            layer.window_size = tokens
            for offsets in (layer.attn.rel_pos_h, layer.attn.rel_pos_w):
                offsets.data = offsets.data[window - tokens : window + tokens - 1]
    model.config.prompt_encoder_config.image_embedding_size = tokens
    model.prompt_encoder.image_embedding_size = (tokens, tokens)
    model.prompt_encoder.input_image_size = SIDE_PX
    encoder.bfloat16()
    return model


@torch.inference_mode()
def _segment(model: SamModel, batch: Sequence[tuple[Still, Floats]]) -> Floats:
    crops, prompts, boxes = [], [], []
    for still, points in batch:
        framing = _framing(points)
        crops.append(cv2.warpAffine(still.picture, framing, (SIDE_PX,) * 2, borderMode=cv2.BORDER_REPLICATE))
        at = cv2.transform(points[None], framing)[0]
        palm = [at[[WRIST, *KNUCKLES]].mean(axis=0), at[[WRIST, WRIST, 9]].mean(axis=0)]
        prompts.append([*palm, *at[[2, *MIDDLE_JOINTS]]])
        boxes.append([*at.min(axis=0) - 0.07 * SIDE_PX, *at.max(axis=0) + 0.07 * SIDE_PX])
    pixels = torch.tensor((np.array(crops)[..., ::-1] - IMAGENET_MEAN) / IMAGENET_SPREAD).permute(0, 3, 1, 2)
    found = model(
        image_embeddings=model.vision_encoder(pixels.bfloat16())[0].float(),
        input_points=torch.tensor(np.array(prompts, np.float32))[:, None],
        input_boxes=torch.tensor(np.array(boxes, np.float32))[:, None],
        multimask_output=False,
    )
    return found.pred_masks[:, 0, 0].numpy()


def _bounded(logits: Floats | None, points: Floats, label: Label) -> HandMask:
    framing = _framing(points)
    at, radius = cv2.transform(points[None], framing)[0], label.radius_px * framing[0, 0]
    to_picture = cv2.invertAffineTransform(framing)
    capsules = _capsules(at, 0.27 * radius, 0.45 * radius)
    if logits is None:
        return HandMask(capsules, to_picture, is_exact=False)
    segment = (cv2.resize(logits, (SIDE_PX,) * 2, interpolation=cv2.INTER_CUBIC) > 0).astype(np.uint8) * 255
    bones, bound = _capsules(at, 0.05 * radius, 0.1 * radius), _capsules(at, 0.7 * radius, 1.0 * radius)
    covers_bones = np.count_nonzero(segment & bones) > 0.93 * np.count_nonzero(bones)
    spills = np.count_nonzero(segment & ~bound) > 0.12 * np.count_nonzero(segment)
    if covers_bones and not spills:
        return HandMask(segment & bound, to_picture, is_exact=True)
    return HandMask((segment & _capsules(at, 0.4 * radius, 0.6 * radius)) | bones, to_picture, is_exact=False)


def _capsules(points: Floats, finger_px: float, palm_px: float) -> Mask:
    mask, at = np.zeros((SIDE_PX,) * 2, np.uint8), points.round().astype(np.int32)
    palm = cv2.convexHull(at[[WRIST, 1, *KNUCKLES]])
    cv2.fillConvexPoly(mask, palm, (255,))
    cv2.polylines(mask, [palm], True, (255,), max(round(2 * palm_px), 1))
    for finger in FINGERS:
        for start, end in pairwise(at[finger].tolist()):
            cv2.line(mask, start, end, (255,), max(round(2 * finger_px), 1))
    return mask
