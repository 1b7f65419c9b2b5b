"""The benchmark sets of the Mulan project that ``ecc45 --download`` knows."""

from __future__ import annotations

from typing import NamedTuple

REPOSITORY = (
    "https://raw.githubusercontent.com/tsoumakas/mulan/"
    "43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label"
)


class RemoteFile(NamedTuple):
    name: str
    size: int
    sha256: str


SETS: dict[str, tuple[RemoteFile, ...]] = {
    "birds": (
        RemoteFile(
            "birds-train.arff", 539_367, "8f215db6ee163149901e753977f631ba8bea0e0e8e1abc42b234414822f8ae36"
        ),
        RemoteFile(
            "birds-test.arff", 540_883, "51ba6326d65ccdd7c755b6461280eb6d2769c7f59d8e12fd4250f91e6ca28326"
        ),
        RemoteFile("birds.xml", 889, "0f4ea547b2b3d538c8402662daf689e0d4520cc8b4f5ba113c2e7c01700f010f"),
    ),
    "cal500": (
        RemoteFile(
            "cal500.arff", 492_857, "cfe6097ba5fd6e8584e54911ab9783dcab34e898446b7c9370c71d477eae56d3"
        ),
        RemoteFile("cal500.xml", 7_901, "877e128531268d7661faa3e44f7bb43cbcda829c0895e49879168775b192728c"),
    ),
    "emotions": (
        RemoteFile(
            "emotions.arff", 380_476, "6f2f790047073d1293ac0872c0d55f2dc98b6177802fc96c6b66b309dfee1e4b"
        ),
        RemoteFile("emotions.xml", 323, "dbce8e6ccbbb2fcbfd9e9edbb230d7ed12692c6e13f59fdbc0161fa9b6cf2dc0"),
    ),
    "enron": (
        RemoteFile("enron.arff", 906_705, "d0889ef0576d4e7b5ec0df3b3e4760e476ac11a6e7d7ddeee4c4a34470dedf97"),
        RemoteFile("enron.xml", 1_604, "ed40c92d7f613eed51714912cab10dddc4ce456262137d8fef230d44c7f4457b"),
    ),
    "flags": (
        RemoteFile("flags.arff", 11_281, "d3ed8b5683f1b27e68069aad2c29388bb57d4caa5041b559e646cc3854a0cd1e"),
        RemoteFile("flags.xml", 304, "7c9ed21a91b716b91f811323e20ee5a260ea2da62a5edcfeb1b91ec855a48f17"),
    ),
    "genbase": (
        RemoteFile(
            "genbase-train.arff",
            1_714_007,
            "37670db2c2b308a1c163d05501819526f1d65d659638ddfb76812d4ce384b5c6",
        ),
        RemoteFile(
            "genbase-test.arff", 758_739, "0e988520bedab39aa3f23f08f646c769bcdb6f9119ee298fd92b37127b226a36"
        ),
        RemoteFile("genbase.xml", 992, "198e8a1d7070e9603119e02e626cedc589db7577339b307b06f5192047b69eb9"),
    ),
    "medical": (
        RemoteFile(
            "medical.arff", 129_626, "ad0630a9a409ed0023c3bb56a0be7610b635c1ca185c6035e3b198b01167aac4"
        ),
        RemoteFile("medical.xml", 1_818, "51fa9d5c09e48caff3f0a0c75db1c9aa85944f8e35451f3ad8bd56fc422286ce"),
    ),
    "scene": (
        RemoteFile(
            "scene-train.arff", 3_127_968, "b53ba93bdf412de922e3960389bcee24744fa3e872ce610511fc1d750888b64d"
        ),
        RemoteFile(
            "scene-test.arff", 3_090_742, "ea38d20296b3ff7e220f477a3b802a9bcb2d768881fe6ee163efbc97ea527a42"
        ),
        RemoteFile("scene.xml", 285, "55d8b247b949ad5c52e5a73d8c6775ec6e5469ce9682465b45b333b68ee4bcc5"),
    ),
    "yeast": (
        RemoteFile(
            "yeast.arff", 2_416_688, "55c07a3b6ff885ae338fb6987a1d57f55572b29809922c2822c4885c61230dd7"
        ),
        RemoteFile("yeast.xml", 526, "c3056cc26444b5158b1588d1b73bec9c45429e10f0957ad085903423cb81f247"),
    ),
}
