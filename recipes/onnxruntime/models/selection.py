"""The operators and types that some models need: their own, and what the runtime turns them into as it loads them."""

from typing import Dict, List, NamedTuple, Set

from contents import Contents, Use, domain_of
from operators import definition, definitions

# Shapes, indices and masks come up in any graph, and most operators are computed in float.
BASIC_TYPES = {"float", "int32", "int64", "bool"}
QUANTIZING = {"QuantizeLinear", "DequantizeLinear", "DynamicQuantizeLinear", "com.microsoft.QuantizeLinear",
              "com.microsoft.DequantizeLinear"}
WITH_RE2 = {"RegexFullMatch", "com.microsoft.Tokenizer"}

# What the files of onnxruntime/core/optimizer may put into a graph that has everything on the left.
# A|B is either, ms. is com.microsoft., and a type or a processor counts as an operator.
REWRITES = """
Conv Relu|Sigmoid|Tanh|LeakyRelu|Clip|HardSigmoid|Add: ms.FusedConv
MatMul Add|BatchNormalization: Gemm Reshape
MatMul Transpose|Mul|Div: ms.FusedMatMul
Gemm Elu|HardSigmoid|LeakyRelu|Relu|Selu|Sigmoid|Softplus|Softsign|Tanh|ScaledTanh|ParametricSoftplus|ThresholdedRelu:
  ms.FusedGemm
Erf: Gelu ms.Gelu
Gelu|ms.Gelu Add: ms.BiasGelu ms.FastGelu
Tanh Mul Add: ms.FastGelu
Sigmoid Mul: ms.QuickGelu
ReduceMean Sqrt Div: LayerNormalization SimplifiedLayerNormalization
LayerNormalization Add: ms.SkipLayerNormalization
LayerNormalization Softmax MatMul: ms.Attention Cast
LayerNormalization Gather ms.Attention: ms.EmbedLayerNormalization Cast
Gather|Slice: Split Squeeze
Gather Range: Slice Unsqueeze
Transpose: Gather Identity Squeeze Unsqueeze
float16|bfloat16: Cast
ms.QuantizeLinear|ms.DequantizeLinear: ms.QuantizeLinear ms.DequantizeLinear DequantizeLinear
QuantizeLinear|DequantizeLinear: QuantizeLinear DequantizeLinear Identity
DequantizeLinear Conv|ConvTranspose|Gemm: Mul Div Round Cast
DequantizeLinear Conv: QLinearConv
DequantizeLinear MatMul: QLinearMatMul ms.MatMulIntegerToFloat
DequantizeLinear MatMul int4|uint4: ms.MatMulNBits
DequantizeLinear Gemm: ms.QGemm
DequantizeLinear Add: ms.QLinearAdd
DequantizeLinear Mul: ms.QLinearMul
DequantizeLinear AveragePool: ms.QLinearAveragePool
DequantizeLinear GlobalAveragePool: ms.QLinearGlobalAveragePool
DequantizeLinear LeakyRelu: ms.QLinearLeakyRelu
DequantizeLinear Sigmoid: ms.QLinearSigmoid
DequantizeLinear Softmax: ms.QLinearSoftmax
DequantizeLinear Concat: ms.QLinearConcat
DequantizeLinear Where: ms.QLinearWhere
MatMulInteger Mul: ms.MatMulIntegerToFloat
DynamicQuantizeLinear ms.MatMulIntegerToFloat: ms.DynamicQuantizeMatMul
QLinearConv: ms.QLinearConv Transpose
MaxPool Transpose int8|uint8: ms.NhwcMaxPool
x86_64 Conv|ms.FusedConv|MaxPool|AveragePool|GlobalMaxPool|GlobalAveragePool: Reshape ms.nchwc.Conv ms.nchwc.MaxPool
  ms.nchwc.AveragePool ms.nchwc.GlobalMaxPool ms.nchwc.GlobalAveragePool ms.nchwc.Upsample ms.nchwc.ReorderInput
  ms.nchwc.ReorderOutput
"""


class Selection(NamedTuple):
    operators: Dict[str, Set[int]]  # each with its opsets
    types: Set[str]


def rewritten(present: Set[str]) -> Set[str]:
    made: Set[str] = set()
    for line in REWRITES.replace("ms.", "com.microsoft.").replace("\n  ", " ").strip().splitlines():
        needed, results = line.split(":")
        if all(present.intersection(choice.split("|")) for choice in needed.split()):
            made.update(results.split())
    return made


def stand_ins(use: Use, types: Set[str]) -> Set[str]:
    operator = definition(use.operator, use.opset)
    possible = {use.first_type} if use.first_type else types
    return operator.body if operator and (not operator.types or possible & operator.other_types) else set()


def types_of(model: Contents) -> Set[str]:
    names = {use.operator for use in model.uses}
    types = BASIC_TYPES | model.types
    if names & QUANTIZING or types & {"int8", "uint8"}:
        types |= {"int8", "uint8"}  # one is turned into the other
    if any(domain_of(name) == "ai.onnx.ml" for name in names):
        types |= {"string", "double"}  # attributes decide what these give
    return types


def uses_of(model: Contents, isa: str) -> Set[Use]:
    uses, types = set(model.uses), types_of(model)
    while True:
        names = {use.operator for use in uses}
        made = rewritten(names | types | {isa}).union(*(stand_ins(use, types) for use in uses))
        more = {Use(name, model.opsets.get(domain_of(name), 1), "") for name in made & set(definitions())} - uses
        if not more:
            return uses
        uses |= more


def selection_for(models: List[Contents], isa: str) -> Selection:
    operators: Dict[str, Set[int]] = {}
    for model in models:
        for use in uses_of(model, isa):
            operators.setdefault(use.operator, set()).add(use.opset)
    return Selection(operators, BASIC_TYPES.union(*map(types_of, models)))
