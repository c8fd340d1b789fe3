"""Constants for arithmetic modulo an odd prime, and for the curve's order in particular."""

from collections.abc import Sequence

from gfsim.build.c_text import defines, limbs
from gfsim.crypto.parameters import GroupCurve
from gfsim.model.options import Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource


def word_size(options: Options, context: Context) -> int:
    return int(options.get("word_bits", context.target.word_bits))


def word_headers(word_bits: int) -> dict[str, str]:
    """What a unit needs in order to include word.h."""
    return {"word_config.h": f"#define GF_WORD_BITS {word_bits}\n"}


def order_headers(n: int, word_bits: int) -> dict[str, str]:
    """What a unit needs in order to include order/order.h."""
    words = -(-n.bit_length() // word_bits)
    return {
        **word_headers(word_bits),
        "order_params.h": defines(
            ORDER_BITS=n.bit_length(),
            ORDER_BYTES=-(-n.bit_length() // 8),
            ORDER_WORDS=words,
            ORDER_N=limbs(n, word_bits, words),
        ),
    }


def modulus_headers(modulus: int, word_bits: int) -> dict[str, str]:
    """What a unit needs in order to include the headers of kernels/modular."""
    bits = modulus.bit_length()
    words = -(-bits // word_bits)
    radix = 1 << words * word_bits
    limb_bits = word_bits // 16 * 15
    limb_count = bits // limb_bits + 1
    # The proven bound for division steps that start from δ = 1/2 (Wuille, "safegcd-bounds").
    division_steps = (45907 * bits + 26313) // 19929
    return {
        **word_headers(word_bits),
        "modulus_params.h": defines(
            MOD_BITS=bits,
            MOD_WORDS=words,
            MOD_VALUE=limbs(modulus, word_bits, words),
            MOD_MINUS_INVERSE=f"{-pow(modulus, -1, 1 << word_bits) % (1 << word_bits):#x}u",
            MOD_R=limbs(radix % modulus, word_bits, words),
            MOD_R_SQUARED=limbs(radix**2 % modulus, word_bits, words),
            MOD_LIMBS=limb_count,
            MOD_VALUE_LIMBS=limbs(modulus, limb_bits, limb_count),
            MOD_DIVISION_STEPS=division_steps,
        ),
    }


class _OrderLayer(Layer[GroupCurve]):
    def units(self, options: Options, context: Context[GroupCurve]) -> Sequence[TranslationUnit]:
        n, word_bits = context.parameters.n, word_size(options, context)
        headers = order_headers(n, word_bits) | modulus_headers(n, word_bits)
        return [TranslationUnit(resource("kernels", "order", "order.c"), headers)]


ORDER = _OrderLayer()
