"""A boxed board's folder, made without the slow learning."""

from pathlib import Path

import cv2
import numpy as np

from engine.mindz.rules.boardfile import load_board
from kit.mindz.plan import Plan
from kit.mindz.prints import mat_picture
from vision.mindz.learnt import LearntBoard, grid_of, photo_box, save_learnt
from vision.pose import Pose
from vision.scene import PER_MM


def write_learnt_board(folder):
    """Its layout is not the classic one."""
    board = load_board(Path(__file__).parent / "data" / "notched.toml")
    size = [round(mm * PER_MM) for mm in photo_box(grid_of(board))[2:]]
    artwork = cv2.resize(mat_picture(Plan(board), 1), size)
    save_learnt(LearntBoard(board, artwork, Pose(np.eye(3), 0, (1600, 1000)), {}), folder)
