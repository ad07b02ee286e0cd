/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit. */
#include "ir/schema.h"

#include <limits.h>

const int NEWEST_OPSET = 29;

static const SchemaInput L0[] = {{"X", 0xc02, 0, false}};
static const SchemaAttr L1[] = {{"consumed_inputs", 7, false, NULL}};
static const SchemaInput L2[] = {{"X", 0x3cfe, 0, false}};
static const SchemaInput L3[] = {{"X", 0x13cfe, 0, false}};
static const SchemaInput L4[] = {{"input", 0xc02, 0, false}};
static const SchemaInput L5[] = {{"input", 0x10c02, 0, false}};
static const SchemaInput L6[] = {{"A", 0xc02, 0, false}, {"B", 0xc02, 0, false}};
static const Attr L7[] = {{.name = "broadcast", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L8[] = {{"axis", 2, false, NULL}, {"broadcast", 2, false, L7}, {"consumed_inputs", 7, false, NULL}};
static const SchemaInput L9[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}};
static const SchemaAttr L10[] = {{"axis", 2, false, NULL}, {"broadcast", 2, false, L7}};
static const SchemaInput L11[] = {{"A", 0x13cc2, 0, false}, {"B", 0x13cc2, 0, false}};
static const SchemaInput L12[] = {{"A", 0x13cfe, 0, false}, {"B", 0x13cfe, 0, false}};
static const SchemaInput L13[] = {{"theta", 0x10c02, 0, false}, {"size", 0x80, 1, false}};
static const Attr L14[] = {{.name = "align_corners", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L15[] = {{"align_corners", 2, false, L14}};
static const SchemaInput L16[] = {{"A", 0x200, 0, false}, {"B", 0x200, 0, false}};
static const SchemaInput L17[] = {{"data", 0x3cfe, 0, false}};
static const Attr L18[] = {{.name = "axis", .kind = ATTR_INT, .integer = 0}};
static const Attr L19[] = {{.name = "keepdims", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L20[] = {{"axis", 2, false, L18}, {"keepdims", 2, false, L19}};
static const Attr L21[] = {{.name = "select_last_index", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L22[] = {{"axis", 2, false, L18}, {"keepdims", 2, false, L19}, {"select_last_index", 2, false, L21}};
static const SchemaInput L23[] = {{"data", 0x13cfe, 0, false}};
static const SchemaInput L24[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 2, false}, {"attn_mask", 0x13efe, 3, true}, {"past_key", 0x10c02, 0, true}, {"past_value", 0x10c02, 2, true}};
static const Attr L25[] = {{.name = "is_causal", .kind = ATTR_INT, .integer = 0}};
static const Attr L26[] = {{.name = "qk_matmul_output_mode", .kind = ATTR_INT, .integer = 0}};
static const Attr L27[] = {{.name = "softcap", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L28[] = {{"is_causal", 2, false, L25}, {"kv_num_heads", 2, false, NULL}, {"q_num_heads", 2, false, NULL}, {"qk_matmul_output_mode", 2, false, L26}, {"scale", 1, false, NULL}, {"softcap", 1, false, L27}, {"softmax_precision", 2, false, NULL}};
static const SchemaInput L29[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 2, false}, {"attn_mask", 0x13efe, 3, true}, {"past_key", 0x10c02, 0, true}, {"past_value", 0x10c02, 2, true}, {"nonpad_kv_seqlen", 0x80, 6, true}};
static const Attr L30[] = {{.name = "left_window_size", .kind = ATTR_INT, .integer = -1}};
static const Attr L31[] = {{.name = "right_window_size", .kind = ATTR_INT, .integer = -1}};
static const SchemaAttr L32[] = {{"is_causal", 2, false, L25}, {"kv_num_heads", 2, false, NULL}, {"left_window_size", 2, false, L30}, {"q_num_heads", 2, false, NULL}, {"qk_matmul_output_mode", 2, false, L26}, {"right_window_size", 2, false, L31}, {"scale", 1, false, NULL}, {"softcap", 1, false, L27}, {"softmax_precision", 2, false, NULL}};
static const Attr L33[] = {{.name = "auto_pad", .kind = ATTR_STRING, .string = "NOTSET"}};
static const SchemaAttr L34[] = {{"auto_pad", 3, false, L33}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const Attr L35[] = {{.name = "count_include_pad", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L36[] = {{"auto_pad", 3, false, L33}, {"count_include_pad", 2, false, L35}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const Attr L37[] = {{.name = "ceil_mode", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L38[] = {{"auto_pad", 3, false, L33}, {"ceil_mode", 2, false, L37}, {"count_include_pad", 2, false, L35}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L39[] = {{"auto_pad", 3, false, L33}, {"ceil_mode", 2, false, L37}, {"count_include_pad", 2, false, L35}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L40[] = {{"X", 0x10c02, 0, false}};
static const SchemaInput L41[] = {{"X", 0xc02, 0, false}, {"scale", 0xc02, 0, false}, {"B", 0xc02, 0, false}, {"mean", 0xc02, 0, false}, {"var", 0xc02, 0, false}};
static const Attr L42[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-05F}};
static const Attr L43[] = {{.name = "is_test", .kind = ATTR_INT, .integer = 0}};
static const Attr L44[] = {{.name = "momentum", .kind = ATTR_FLOAT, .real = 0.9F}};
static const Attr L45[] = {{.name = "spatial", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L46[] = {{"consumed_inputs", 7, true, NULL}, {"epsilon", 1, false, L42}, {"is_test", 2, false, L43}, {"momentum", 1, false, L44}, {"spatial", 2, false, L45}};
static const SchemaAttr L47[] = {{"epsilon", 1, false, L42}, {"is_test", 2, false, L43}, {"momentum", 1, false, L44}, {"spatial", 2, false, L45}};
static const SchemaAttr L48[] = {{"epsilon", 1, false, L42}, {"momentum", 1, false, L44}, {"spatial", 2, false, L45}};
static const SchemaAttr L49[] = {{"epsilon", 1, false, L42}, {"momentum", 1, false, L44}};
static const SchemaInput L50[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}, {"input_mean", 0x10c02, 3, false}, {"input_var", 0x10c02, 3, false}};
static const Attr L51[] = {{.name = "training_mode", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L52[] = {{"epsilon", 1, false, L42}, {"momentum", 1, false, L44}, {"training_mode", 2, false, L51}};
static const SchemaInput L53[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 1, false}, {"B", 0x10c02, 1, false}, {"input_mean", 0x10c02, 3, false}, {"input_var", 0x10c02, 3, false}};
static const SchemaAttr L54[] = {{"dtype", 2, false, NULL}, {"seed", 1, false, NULL}};
static const SchemaInput L55[] = {{"input", 0x7fffefe, 0, false}};
static const SchemaAttr L56[] = {{"to", 2, true, NULL}};
static const SchemaInput L57[] = {{"X", 0x3014, 0, false}, {"Y", 0x3014, 0, false}};
static const SchemaAttr L58[] = {{"direction", 3, true, NULL}};
static const SchemaInput L59[] = {{"X", 0x30fc, 0, false}, {"Y", 0x30fc, 0, false}};
static const SchemaInput L60[] = {{"A", 0x30fc, 0, false}, {"B", 0x30fc, 0, false}};
static const SchemaInput L61[] = {{"X", 0x30fc, 0, false}};
static const SchemaInput L62[] = {{"size", 0xc0, 0, false}};
static const Attr L63[] = {{.name = "output_datatype", .kind = ATTR_INT, .integer = 1}};
static const Attr L64[] = {{.name = "periodic", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L65[] = {{"output_datatype", 2, false, L63}, {"periodic", 2, false, L64}};
static const SchemaInput L66[] = {{"input", 0x3efe, 0, false}};
static const SchemaAttr L67[] = {{"to", 3, true, NULL}};
static const SchemaInput L68[] = {{"input", 0x3ffe, 0, false}};
static const SchemaInput L69[] = {{"input", 0x13ffe, 0, false}};
static const SchemaInput L70[] = {{"input", 0x1f3ffe, 0, false}};
static const Attr L71[] = {{.name = "saturate", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L72[] = {{"saturate", 2, false, L71}, {"to", 2, true, NULL}};
static const SchemaInput L73[] = {{"input", 0x7f3ffe, 0, false}};
static const SchemaInput L74[] = {{"input", 0xff3ffe, 0, false}};
static const SchemaInput L75[] = {{"input", 0x1ff3ffe, 0, false}};
static const Attr L76[] = {{.name = "round_mode", .kind = ATTR_STRING, .string = "up"}};
static const SchemaAttr L77[] = {{"round_mode", 3, false, L76}, {"saturate", 2, false, L71}, {"to", 2, true, NULL}};
static const SchemaInput L78[] = {{"input", 0x7ff3ffe, 0, false}};
static const SchemaInput L79[] = {{"input", 0x1fff3ffe, 0, false}};
static const SchemaInput L80[] = {{"input", 0x13ffe, 0, false}, {"target_type", 0x13ffe, 1, false}};
static const SchemaInput L81[] = {{"input", 0x1f3ffe, 0, false}, {"target_type", 0x1f3ffe, 1, false}};
static const SchemaAttr L82[] = {{"saturate", 2, false, L71}};
static const SchemaInput L83[] = {{"input", 0x7f3ffe, 0, false}, {"target_type", 0x7f3ffe, 1, false}};
static const SchemaInput L84[] = {{"input", 0xff3ffe, 0, false}, {"target_type", 0xff3ffe, 1, false}};
static const SchemaInput L85[] = {{"input", 0x1ff3ffe, 0, false}, {"target_type", 0x1ff3ffe, 1, false}};
static const SchemaAttr L86[] = {{"round_mode", 3, false, L76}, {"saturate", 2, false, L71}};
static const SchemaInput L87[] = {{"input", 0x7ff3ffe, 0, false}, {"target_type", 0x7ff3ffe, 1, false}};
static const SchemaInput L88[] = {{"input", 0x10402, 0, false}, {"weight", 0x10402, 0, false}, {"bias", 0x10402, 0, true}, {"past_state", 0x10402, 0, true}};
static const Attr L89[] = {{.name = "activation", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L90[] = {{"activation", 3, false, L89}};
static const Attr L91[] = {{.name = "dilation", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L92[] = {{"activation", 3, false, L89}, {"dilation", 2, false, L91}};
static const SchemaInput L93[] = {{"X", 0x2, 0, false}};
static const Attr L94[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L95[] = {{"alpha", 1, false, L94}};
static const SchemaInput L96[] = {{"input_data", 0x1fffe, 0, false}, {"shape", 0xc0, 1, false}};
static const SchemaAttr L97[] = {{"axes", 7, false, NULL}};
static const SchemaAttr L98[] = {{"consumed_inputs", 7, false, NULL}, {"max", 1, false, NULL}, {"min", 1, false, NULL}};
static const Attr L99[] = {{.name = "max", .kind = ATTR_FLOAT, .real = 3.4028235e+38F}};
static const Attr L100[] = {{.name = "min", .kind = ATTR_FLOAT, .real = -3.4028235e+38F}};
static const SchemaAttr L101[] = {{"max", 1, false, L99}, {"min", 1, false, L100}};
static const SchemaInput L102[] = {{"input", 0xc02, 0, false}, {"min", 0xc02, 0, true}, {"max", 0xc02, 0, true}};
static const SchemaInput L103[] = {{"input", 0x3cfe, 0, false}, {"min", 0x3cfe, 0, true}, {"max", 0x3cfe, 0, true}};
static const SchemaInput L104[] = {{"input", 0x13cfe, 0, false}, {"min", 0x13cfe, 0, true}, {"max", 0x13cfe, 0, true}};
static const SchemaInput L105[] = {{"input", 0x1fffe, 0, false}, {"image_shape", 0x80, 1, false}, {"block_shape", 0x80, 1, false}};
static const SchemaAttr L106[] = {{"dilations", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L107[] = {{"input", 0xfffe, 0, false}, {"condition", 0x200, 1, false}};
static const SchemaAttr L108[] = {{"axis", 2, false, NULL}};
static const SchemaInput L109[] = {{"input", 0x1fffe, 0, false}, {"condition", 0x200, 1, false}};
static const SchemaInput L110[] = {{"inputs", 0xc02, 0, false}};
static const SchemaInput L111[] = {{"inputs", 0xfffe, 0, false}};
static const SchemaAttr L112[] = {{"axis", 2, true, NULL}};
static const SchemaInput L113[] = {{"inputs", 0x1fffe, 0, false}};
static const SchemaInput L114[] = {{"input_sequence", 0x0, 0, false}};
static const Attr L115[] = {{.name = "new_axis", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L116[] = {{"axis", 2, true, NULL}, {"new_axis", 2, false, L115}};
static const SchemaAttr L117[] = {{"value", 4, true, NULL}};
static const SchemaAttr L118[] = {{"sparse_value", 11, false, NULL}, {"value", 4, false, NULL}};
static const SchemaAttr L119[] = {{"sparse_value", 11, false, NULL}, {"value", 4, false, NULL}, {"value_float", 1, false, NULL}, {"value_floats", 6, false, NULL}, {"value_int", 2, false, NULL}, {"value_ints", 7, false, NULL}, {"value_string", 3, false, NULL}, {"value_strings", 8, false, NULL}};
static const SchemaInput L120[] = {{"input", 0x80, 0, false}};
static const SchemaAttr L121[] = {{"value", 4, false, NULL}};
static const SchemaInput L122[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"B", 0xc02, 0, true}};
static const Attr L123[] = {{.name = "group", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L124[] = {{"auto_pad", 3, false, L33}, {"dilations", 7, false, NULL}, {"group", 2, false, L123}, {"kernel_shape", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L125[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}};
static const SchemaInput L126[] = {{"x", 0xc, 0, false}, {"w", 0xc, 1, false}, {"x_zero_point", 0xc, 0, true}, {"w_zero_point", 0xc, 1, true}};
static const SchemaAttr L127[] = {{"auto_pad", 3, false, L33}, {"dilations", 7, false, NULL}, {"group", 2, false, L123}, {"kernel_shape", 7, false, NULL}, {"output_padding", 7, false, NULL}, {"output_shape", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L128[] = {{"x", 0x13cc2, 0, false}, {"axis", 0xc0, 1, false}};
static const Attr L129[] = {{.name = "exclusive", .kind = ATTR_INT, .integer = 0}};
static const Attr L130[] = {{.name = "reverse", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L131[] = {{"exclusive", 2, false, L129}, {"reverse", 2, false, L130}};
static const SchemaInput L132[] = {{"x", 0x38c2, 0, false}, {"axis", 0xc0, 1, false}};
static const SchemaInput L133[] = {{"input", 0x10c02, 0, false}, {"dft_length", 0xc0, 1, true}};
static const Attr L134[] = {{.name = "axis", .kind = ATTR_INT, .integer = 1}};
static const Attr L135[] = {{.name = "inverse", .kind = ATTR_INT, .integer = 0}};
static const Attr L136[] = {{.name = "onesided", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L137[] = {{"axis", 2, false, L134}, {"inverse", 2, false, L135}, {"onesided", 2, false, L136}};
static const SchemaInput L138[] = {{"input", 0x10c02, 0, false}, {"dft_length", 0xc0, 1, true}, {"axis", 0x80, 2, true}};
static const SchemaAttr L139[] = {{"inverse", 2, false, L135}, {"onesided", 2, false, L136}};
static const SchemaInput L140[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"offset", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"mask", 0xc02, 0, true}};
static const Attr L141[] = {{.name = "offset_group", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L142[] = {{"dilations", 7, false, NULL}, {"group", 2, false, L123}, {"kernel_shape", 7, false, NULL}, {"offset_group", 2, false, L141}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L143[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"offset", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"mask", 0x10c02, 0, true}};
static const SchemaInput L144[] = {{"input", 0xfffe, 0, false}};
static const SchemaAttr L145[] = {{"blocksize", 2, true, NULL}};
static const Attr L146[] = {{.name = "mode", .kind = ATTR_STRING, .string = "DCR"}};
static const SchemaAttr L147[] = {{"blocksize", 2, true, NULL}, {"mode", 3, false, L146}};
static const SchemaInput L148[] = {{"input", 0x1fffe, 0, false}};
static const SchemaInput L149[] = {{"x", 0x4c, 0, false}, {"x_scale", 0x2, 1, false}, {"x_zero_point", 0x4c, 0, true}};
static const SchemaAttr L150[] = {{"axis", 2, false, L134}};
static const SchemaInput L151[] = {{"x", 0x1e004c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0x1e004c, 0, true}};
static const SchemaInput L152[] = {{"x", 0x7e007c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0x7e007c, 0, true}};
static const Attr L153[] = {{.name = "block_size", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L154[] = {{"axis", 2, false, L134}, {"block_size", 2, false, L153}};
static const SchemaInput L155[] = {{"x", 0xfe007c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0xfe007c, 0, true}};
static const Attr L156[] = {{.name = "output_dtype", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L157[] = {{"axis", 2, false, L134}, {"block_size", 2, false, L153}, {"output_dtype", 2, false, L156}};
static const SchemaInput L158[] = {{"x", 0xfe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0xfe007c, 0, true}};
static const SchemaInput L159[] = {{"x", 0x6fe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0x6fe007c, 0, true}};
static const SchemaInput L160[] = {{"x", 0x1efe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0x1efe007c, 0, true}};
static const SchemaInput L161[] = {{"x", 0x4, 0, false}};
static const Attr L162[] = {{.name = "output_dtype", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L163[] = {{"format", 3, true, NULL}, {"output_dtype", 2, false, L162}, {"shape", 7, true, NULL}};
static const SchemaInput L164[] = {{"data", 0xc02, 0, false}};
static const Attr L165[] = {{.name = "ratio", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L166[] = {{"consumed_inputs", 7, false, NULL}, {"is_test", 2, false, L43}, {"ratio", 1, false, L165}};
static const SchemaAttr L167[] = {{"is_test", 2, false, L43}, {"ratio", 1, false, L165}};
static const SchemaAttr L168[] = {{"ratio", 1, false, L165}};
static const SchemaInput L169[] = {{"data", 0xc02, 0, false}, {"ratio", 0xc02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaAttr L170[] = {{"seed", 2, false, NULL}};
static const SchemaInput L171[] = {{"data", 0x10c02, 0, false}, {"ratio", 0xc02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaInput L172[] = {{"data", 0x1f0c02, 0, false}, {"ratio", 0x1f0c02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaInput L173[] = {{"x", 0x2, 0, false}};
static const SchemaInput L174[] = {{"Inputs", 0x3cfe, 0, false}};
static const SchemaAttr L175[] = {{"equation", 3, true, NULL}};
static const SchemaInput L176[] = {{"Inputs", 0x13cfe, 0, false}};
static const SchemaAttr L177[] = {{"alpha", 1, false, L94}, {"consumed_inputs", 7, false, NULL}};
static const SchemaInput L178[] = {{"A", 0x2c0, 0, false}, {"B", 0x2c0, 0, false}};
static const SchemaInput L179[] = {{"A", 0x3efe, 0, false}, {"B", 0x3efe, 0, false}};
static const SchemaInput L180[] = {{"A", 0x13efe, 0, false}, {"B", 0x13efe, 0, false}};
static const SchemaInput L181[] = {{"A", 0x13ffe, 0, false}, {"B", 0x13ffe, 0, false}};
static const SchemaInput L182[] = {{"input", 0x3cfe, 0, false}};
static const SchemaInput L183[] = {{"input", 0xfffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L184[] = {{"input", 0x1fffe, 0, false}, {"shape", 0x80, 1, false}};
static const Attr L185[] = {{.name = "k", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L186[] = {{"dtype", 2, false, NULL}, {"k", 2, false, L185}};
static const SchemaInput L187[] = {{"input", 0x13efe, 0, false}};
static const SchemaInput L188[] = {{"input", 0x7ffffe, 0, false}};
static const SchemaInput L189[] = {{"input", 0xfffffe, 0, false}};
static const SchemaInput L190[] = {{"input", 0x1fffffe, 0, false}};
static const SchemaInput L191[] = {{"input", 0x7fffffe, 0, false}};
static const SchemaInput L192[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"R", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0xc02, 0, true}};
static const Attr L193[] = {{.name = "direction", .kind = ATTR_STRING, .string = "foward"}};
static const Attr L194[] = {{.name = "output_sequence", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L195[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L193}, {"hidden_size", 2, false, NULL}, {"output_sequence", 2, false, L194}};
static const Attr L196[] = {{.name = "direction", .kind = ATTR_STRING, .string = "forward"}};
static const Attr L197[] = {{.name = "linear_before_reset", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L198[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"linear_before_reset", 2, false, L197}, {"output_sequence", 2, false, L194}};
static const SchemaAttr L199[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"linear_before_reset", 2, false, L197}};
static const Attr L200[] = {{.name = "layout", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L201[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"layout", 2, false, L200}, {"linear_before_reset", 2, false, L197}};
static const SchemaInput L202[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"R", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0x10c02, 0, true}};
static const SchemaInput L203[] = {{"data", 0xfffe, 0, false}, {"indices", 0xc0, 1, false}};
static const SchemaAttr L204[] = {{"axis", 2, false, L18}};
static const SchemaInput L205[] = {{"data", 0x1fffe, 0, false}, {"indices", 0xc0, 1, false}};
static const SchemaInput L206[] = {{"data", 0xfffe, 0, false}, {"indices", 0x80, 1, false}};
static const Attr L207[] = {{.name = "batch_dims", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L208[] = {{"batch_dims", 2, false, L207}};
static const SchemaInput L209[] = {{"data", 0x1fffe, 0, false}, {"indices", 0x80, 1, false}};
static const SchemaInput L210[] = {{"A", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}};
static const Attr L211[] = {{.name = "approximate", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L212[] = {{"approximate", 3, false, L211}};
static const SchemaInput L213[] = {{"A", 0xc02, 0, false}, {"B", 0xc02, 0, false}, {"C", 0xc02, 0, false}};
static const Attr L214[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 1.0F}};
static const Attr L215[] = {{.name = "transA", .kind = ATTR_INT, .integer = 0}};
static const Attr L216[] = {{.name = "transB", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L217[] = {{"alpha", 1, false, L94}, {"beta", 1, false, L214}, {"broadcast", 2, false, L7}, {"transA", 2, false, L215}, {"transB", 2, false, L216}};
static const SchemaAttr L218[] = {{"alpha", 1, false, L94}, {"beta", 1, false, L214}, {"transA", 2, false, L215}, {"transB", 2, false, L216}};
static const SchemaInput L219[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}, {"C", 0x3cc2, 0, false}};
static const SchemaInput L220[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}, {"C", 0x3cc2, 0, true}};
static const SchemaInput L221[] = {{"A", 0x13cc2, 0, false}, {"B", 0x13cc2, 0, false}, {"C", 0x13cc2, 0, true}};
static const Attr L222[] = {{.name = "p", .kind = ATTR_FLOAT, .real = 2.0F}};
static const SchemaAttr L223[] = {{"p", 1, false, L222}};
static const Attr L224[] = {{.name = "p", .kind = ATTR_INT, .integer = 2}};
static const SchemaAttr L225[] = {{"p", 2, false, L224}};
static const SchemaInput L226[] = {{"A", 0x3cfe, 0, false}, {"B", 0x3cfe, 0, false}};
static const SchemaInput L227[] = {{"X", 0xfffe, 0, false}, {"grid", 0xc02, 1, false}};
static const Attr L228[] = {{.name = "mode", .kind = ATTR_STRING, .string = "bilinear"}};
static const Attr L229[] = {{.name = "padding_mode", .kind = ATTR_STRING, .string = "zeros"}};
static const SchemaAttr L230[] = {{"align_corners", 2, false, L14}, {"mode", 3, false, L228}, {"padding_mode", 3, false, L229}};
static const Attr L231[] = {{.name = "mode", .kind = ATTR_STRING, .string = "linear"}};
static const SchemaAttr L232[] = {{"align_corners", 2, false, L14}, {"mode", 3, false, L231}, {"padding_mode", 3, false, L229}};
static const SchemaInput L233[] = {{"X", 0x1fffe, 0, false}, {"grid", 0x10c02, 1, false}};
static const SchemaInput L234[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"bias", 0x10c02, 0, false}};
static const SchemaAttr L235[] = {{"epsilon", 1, false, L42}, {"num_groups", 2, true, NULL}};
static const Attr L236[] = {{.name = "stash_type", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L237[] = {{"epsilon", 1, false, L42}, {"num_groups", 2, true, NULL}, {"stash_type", 2, false, L236}};
static const SchemaInput L238[] = {{"input", 0x10c02, 0, false}, {"weights", 0x10c02, 0, false}, {"group_indices", 0xc0, 2, false}, {"bias", 0x10c02, 0, true}};
static const SchemaAttr L239[] = {{"transB", 2, false, L216}};
static const Attr L240[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.54F}};
static const Attr L241[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.46F}};
static const SchemaAttr L242[] = {{"alpha", 1, false, L240}, {"beta", 1, false, L241}, {"output_datatype", 2, false, L63}, {"periodic", 2, false, L64}};
static const Attr L243[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.2F}};
static const Attr L244[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L245[] = {{"alpha", 1, false, L243}, {"beta", 1, false, L244}, {"consumed_inputs", 7, false, NULL}};
static const SchemaAttr L246[] = {{"alpha", 1, false, L243}, {"beta", 1, false, L244}};
static const Attr L247[] = {{.name = "axis", .kind = ATTR_INT, .integer = -1}};
static const SchemaAttr L248[] = {{"axis", 2, false, L247}};
static const SchemaInput L249[] = {{"input", 0x1ffffe, 0, false}};
static const SchemaInput L250[] = {{"cond", 0x200, 0, false}};
static const SchemaAttr L251[] = {{"else_branch", 5, true, NULL}, {"then_branch", 5, true, NULL}};
static const SchemaInput L252[] = {{"encoded_stream", 0x4, 0, false}};
static const Attr L253[] = {{.name = "pixel_format", .kind = ATTR_STRING, .string = "RGB"}};
static const SchemaAttr L254[] = {{"pixel_format", 3, false, L253}};
static const SchemaInput L255[] = {{"input", 0xc02, 0, false}, {"scale", 0xc02, 0, false}, {"B", 0xc02, 0, false}};
static const SchemaAttr L256[] = {{"consumed_inputs", 7, false, NULL}, {"epsilon", 1, false, L42}};
static const SchemaAttr L257[] = {{"epsilon", 1, false, L42}};
static const SchemaInput L258[] = {{"input", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}};
static const SchemaInput L259[] = {{"X", 0x802, 0, false}};
static const Attr L260[] = {{.name = "detect_negative", .kind = ATTR_INT, .integer = 1}};
static const Attr L261[] = {{.name = "detect_positive", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L262[] = {{"detect_negative", 2, false, L260}, {"detect_positive", 2, false, L261}};
static const SchemaInput L263[] = {{"X", 0x1f0c02, 0, false}};
static const Attr L264[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.0001F}};
static const Attr L265[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.75F}};
static const Attr L266[] = {{.name = "bias", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L267[] = {{"alpha", 1, false, L264}, {"beta", 1, false, L265}, {"bias", 1, false, L266}, {"size", 2, true, NULL}};
static const SchemaInput L268[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"R", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0xc02, 0, true}, {"initial_c", 0xc02, 0, true}, {"P", 0xc02, 0, true}};
static const Attr L269[] = {{.name = "input_forget", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L270[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L269}, {"output_sequence", 2, false, L194}};
static const SchemaAttr L271[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L269}};
static const SchemaAttr L272[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L269}, {"layout", 2, false, L200}};
static const SchemaInput L273[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"R", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0x10c02, 0, true}, {"initial_c", 0x10c02, 0, true}, {"P", 0x10c02, 0, true}};
static const SchemaInput L274[] = {{"X", 0x10c02, 0, false}, {"Scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}};
static const SchemaAttr L275[] = {{"axis", 2, false, L247}, {"epsilon", 1, false, L42}, {"stash_type", 2, false, L236}};
static const Attr L276[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.01F}};
static const SchemaAttr L277[] = {{"alpha", 1, false, L276}, {"consumed_inputs", 7, false, NULL}};
static const SchemaAttr L278[] = {{"alpha", 1, false, L276}};
static const SchemaInput L279[] = {{"query", 0x10402, 0, false}, {"key", 0x10402, 0, false}, {"value", 0x10402, 0, false}, {"past_state", 0x10402, 3, true}, {"decay", 0x10402, 0, true}, {"beta", 0x10402, 0, true}};
static const Attr L280[] = {{.name = "chunk_size", .kind = ATTR_INT, .integer = 64}};
static const Attr L281[] = {{.name = "scale", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L282[] = {{.name = "update_rule", .kind = ATTR_STRING, .string = "gated_delta"}};
static const SchemaAttr L283[] = {{"chunk_size", 2, false, L280}, {"kv_num_heads", 2, true, NULL}, {"q_num_heads", 2, true, NULL}, {"scale", 1, false, L281}, {"update_rule", 3, false, L282}};
static const Attr L284[] = {{.name = "v_num_heads", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L285[] = {{"chunk_size", 2, false, L280}, {"kv_num_heads", 2, true, NULL}, {"q_num_heads", 2, true, NULL}, {"scale", 1, false, L281}, {"update_rule", 3, false, L282}, {"v_num_heads", 2, false, L284}};
static const SchemaInput L286[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0xfffe, -1, false}};
static const SchemaAttr L287[] = {{"body", 5, true, NULL}};
static const SchemaInput L288[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1fffe, -1, false}};
static const SchemaInput L289[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1ffffe, -1, false}};
static const SchemaInput L290[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x7ffffe, -1, false}};
static const SchemaInput L291[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0xfffffe, -1, false}};
static const SchemaInput L292[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1fffffe, -1, false}};
static const SchemaInput L293[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x7fffffe, -1, false}};
static const SchemaAttr L294[] = {{"axis", 2, false, L247}, {"p", 2, false, L224}};
static const SchemaAttr L295[] = {{"auto_pad", 3, false, L33}, {"kernel_shape", 7, false, NULL}, {"p", 1, false, L222}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L296[] = {{"auto_pad", 3, false, L33}, {"kernel_shape", 7, true, NULL}, {"p", 2, false, L224}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L297[] = {{"auto_pad", 3, false, L33}, {"ceil_mode", 2, false, L37}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"p", 2, false, L224}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L298[] = {{"A", 0xc, 0, false}, {"B", 0xc, 1, false}, {"a_zero_point", 0xc, 0, true}, {"b_zero_point", 0xc, 1, true}};
static const SchemaInput L299[] = {{"data_0", 0xc02, 0, false}};
static const SchemaInput L300[] = {{"data_0", 0x3cfe, 0, false}};
static const SchemaInput L301[] = {{"data_0", 0x13cfe, 0, false}};
static const Attr L302[] = {{.name = "storage_order", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L303[] = {{"auto_pad", 3, false, L33}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"storage_order", 2, false, L302}, {"strides", 7, false, NULL}};
static const SchemaAttr L304[] = {{"auto_pad", 3, false, L33}, {"ceil_mode", 2, false, L37}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"storage_order", 2, false, L302}, {"strides", 7, false, NULL}};
static const SchemaInput L305[] = {{"X", 0xc0e, 0, false}};
static const SchemaInput L306[] = {{"X", 0x10c0e, 0, false}};
static const SchemaInput L307[] = {{"X", 0xc02, 0, false}, {"rois", 0xc02, 0, false}};
static const Attr L308[] = {{.name = "spatial_scale", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L309[] = {{"pooled_shape", 7, true, NULL}, {"spatial_scale", 1, false, L308}};
static const SchemaInput L310[] = {{"X", 0x10c02, 0, false}, {"rois", 0x10c02, 0, false}};
static const SchemaInput L311[] = {{"X", 0xc02, 0, false}, {"I", 0x80, 1, false}, {"output_shape", 0x80, 1, true}};
static const SchemaAttr L312[] = {{"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L313[] = {{"X", 0x10c02, 0, false}, {"I", 0x80, 1, false}, {"output_shape", 0x80, 1, true}};
static const SchemaInput L314[] = {{"data_0", 0x10c02, 0, false}};
static const int64_t L315[] = {0, 2, 3};
static const Attr L316[] = {{.name = "axes", .kind = ATTR_INTS, .count = 3, .ints = L315}};
static const SchemaAttr L317[] = {{"axes", 7, false, L316}};
static const Attr L318[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-09F}};
static const SchemaAttr L319[] = {{"axes", 7, false, L316}, {"epsilon", 1, false, L318}};
static const SchemaInput L320[] = {{"num_mel_bins", 0xc0, 0, false}, {"dft_length", 0xc0, 0, false}, {"sample_rate", 0xc0, 0, false}, {"lower_edge_hertz", 0x10c02, 3, false}, {"upper_edge_hertz", 0x10c02, 3, false}};
static const SchemaAttr L321[] = {{"output_datatype", 2, false, L63}};
static const Attr L322[] = {{.name = "fmod", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L323[] = {{"fmod", 2, false, L322}};
static const Attr L324[] = {{.name = "dtype", .kind = ATTR_INT, .integer = 6}};
static const Attr L325[] = {{.name = "sample_size", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L326[] = {{"dtype", 2, false, L324}, {"sample_size", 2, false, L325}, {"seed", 1, false, NULL}};
static const SchemaInput L327[] = {{"X", 0xcea, 0, false}};
static const SchemaInput L328[] = {{"X", 0x10cea, 0, false}};
static const SchemaInput L329[] = {{"input", 0xc02, 0, false}, {"target", 0xc0, 1, false}, {"weight", 0xc02, 0, true}};
static const Attr L330[] = {{.name = "reduction", .kind = ATTR_STRING, .string = "mean"}};
static const SchemaAttr L331[] = {{"ignore_index", 2, false, NULL}, {"reduction", 3, false, L330}};
static const SchemaInput L332[] = {{"input", 0x10c02, 0, false}, {"target", 0xc0, 1, false}, {"weight", 0x10c02, 0, true}};
static const SchemaInput L333[] = {{"boxes", 0x2, 0, false}, {"scores", 0x2, 0, false}, {"max_output_boxes_per_class", 0x80, 2, true}, {"iou_threshold", 0x2, 0, true}, {"score_threshold", 0x2, 0, true}};
static const Attr L334[] = {{.name = "center_point_box", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L335[] = {{"center_point_box", 2, false, L334}};
static const SchemaInput L336[] = {{"X", 0xfffe, 0, false}};
static const SchemaInput L337[] = {{"X", 0x1fffe, 0, false}};
static const SchemaInput L338[] = {{"X", 0x200, 0, false}};
static const SchemaInput L339[] = {{"indices", 0x3cfe, 0, false}, {"depth", 0x3cfe, 1, false}, {"values", 0xfffe, 2, false}};
static const SchemaInput L340[] = {{"indices", 0x3cfe, 0, false}, {"depth", 0x3cfe, 1, false}, {"values", 0x1fffe, 2, false}};
static const SchemaInput L341[] = {{"input", 0xfffe, 0, true}};
static const SchemaAttr L342[] = {{"type", 13, false, NULL}};
static const SchemaInput L343[] = {{"input", 0x1ffffffe, 0, true}};
static const SchemaInput L344[] = {{"input", 0x0, 0, false}};
static const SchemaInput L345[] = {{"input", 0x1ffffffe, 0, false}};
static const SchemaInput L346[] = {{"X", 0xc02, 0, false}, {"slope", 0xc02, 0, false}};
static const SchemaInput L347[] = {{"X", 0x3cc2, 0, false}, {"slope", 0x3cc2, 0, false}};
static const SchemaInput L348[] = {{"X", 0x13cc2, 0, false}, {"slope", 0x13cc2, 0, false}};
static const SchemaInput L349[] = {{"X", 0x4, 0, false}};
static const Attr L350[] = {{.name = "output_type", .kind = ATTR_INT, .integer = 2}};
static const SchemaAttr L351[] = {{"axis", 2, false, L247}, {"bits", 2, false, NULL}, {"group_size", 2, false, NULL}, {"output_type", 2, false, L350}, {"radix", 2, false, NULL}};
static const Attr L352[] = {{.name = "mode", .kind = ATTR_STRING, .string = "constant"}};
static const Attr L353[] = {{.name = "value", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L354[] = {{"mode", 3, false, L352}, {"paddings", 7, true, NULL}, {"value", 1, false, L353}};
static const SchemaAttr L355[] = {{"mode", 3, false, L352}, {"pads", 7, true, NULL}, {"value", 1, false, L353}};
static const SchemaInput L356[] = {{"data", 0x3cfe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x3cfe, 0, true}};
static const SchemaAttr L357[] = {{"mode", 3, false, L352}};
static const SchemaInput L358[] = {{"data", 0x1fffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffe, 0, true}};
static const SchemaInput L359[] = {{"data", 0x1fffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L360[] = {{"data", 0x7ffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x7ffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L361[] = {{"data", 0xfffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0xfffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L362[] = {{"data", 0x1fffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L363[] = {{"data", 0x7fffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x7fffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L364[] = {{"X", 0xc02, 0, false}, {"Y", 0xc02, 0, false}};
static const SchemaInput L365[] = {{"X", 0xcc2, 0, false}, {"Y", 0x3cfe, 1, false}};
static const SchemaInput L366[] = {{"X", 0x10cc2, 0, false}, {"Y", 0x3cfe, 1, false}};
static const SchemaInput L367[] = {{"X", 0x10cc2, 0, false}, {"Y", 0x13cfe, 1, false}};
static const SchemaInput L368[] = {{"x", 0xc, 0, false}, {"x_scale", 0x2, 1, false}, {"x_zero_point", 0xc, 0, false}, {"w", 0xc, 3, false}, {"w_scale", 0x2, 1, false}, {"w_zero_point", 0xc, 3, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 7, false}, {"B", 0x40, 8, true}};
static const SchemaInput L369[] = {{"a", 0xc, 0, false}, {"a_scale", 0x2, 1, false}, {"a_zero_point", 0xc, 0, false}, {"b", 0xc, 3, false}, {"b_scale", 0x2, 1, false}, {"b_zero_point", 0xc, 3, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 7, false}};
static const SchemaInput L370[] = {{"a", 0x1e000c, 0, false}, {"a_scale", 0x10402, 1, false}, {"a_zero_point", 0x1e000c, 0, false}, {"b", 0x1e000c, 3, false}, {"b_scale", 0x10402, 1, false}, {"b_zero_point", 0x1e000c, 3, false}, {"y_scale", 0x10402, 1, false}, {"y_zero_point", 0x1e000c, 7, false}};
static const SchemaInput L371[] = {{"x", 0x42, 0, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 2, true}};
static const SchemaInput L372[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 0, false}, {"y_zero_point", 0x1e000c, 2, true}};
static const SchemaAttr L373[] = {{"axis", 2, false, L134}, {"saturate", 2, false, L71}};
static const SchemaInput L374[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 0, false}, {"y_zero_point", 0x7e003c, 2, true}};
static const SchemaAttr L375[] = {{"axis", 2, false, L134}, {"block_size", 2, false, L153}, {"output_dtype", 2, false, L156}, {"saturate", 2, false, L71}};
static const SchemaInput L376[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 1, false}, {"y_zero_point", 0xfe003c, 2, true}};
static const Attr L377[] = {{.name = "precision", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L378[] = {{"axis", 2, false, L134}, {"block_size", 2, false, L153}, {"output_dtype", 2, false, L156}, {"precision", 2, false, L377}, {"saturate", 2, false, L71}};
static const SchemaInput L379[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0xfe003c, 2, true}};
static const SchemaInput L380[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0x6fe003c, 2, true}};
static const SchemaInput L381[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0x1efe003c, 2, true}};
static const SchemaInput L382[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 1, false}};
static const char *const L383[] = {"Tanh", "Tanh"};
static const Attr L384[] = {{.name = "activations", .kind = ATTR_STRINGS, .count = 2, .strings = L383}};
static const SchemaAttr L385[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L384}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"output_sequence", 2, false, L194}};
static const SchemaAttr L386[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L384}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}};
static const SchemaAttr L387[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L384}, {"clip", 1, false, NULL}, {"direction", 3, false, L196}, {"hidden_size", 2, false, NULL}, {"layout", 2, false, L200}};
static const Attr L388[] = {{.name = "dtype", .kind = ATTR_INT, .integer = 1}};
static const Attr L389[] = {{.name = "mean", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L390[] = {{.name = "scale", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L391[] = {{"dtype", 2, false, L388}, {"mean", 1, false, L389}, {"scale", 1, false, L390}, {"seed", 1, false, NULL}, {"shape", 7, true, NULL}};
static const SchemaAttr L392[] = {{"dtype", 2, false, NULL}, {"mean", 1, false, L389}, {"scale", 1, false, L390}, {"seed", 1, false, NULL}};
static const Attr L393[] = {{.name = "high", .kind = ATTR_FLOAT, .real = 1.0F}};
static const Attr L394[] = {{.name = "low", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L395[] = {{"dtype", 2, false, L388}, {"high", 1, false, L393}, {"low", 1, false, L394}, {"seed", 1, false, NULL}, {"shape", 7, true, NULL}};
static const SchemaAttr L396[] = {{"dtype", 2, false, NULL}, {"high", 1, false, L393}, {"low", 1, false, L394}, {"seed", 1, false, NULL}};
static const SchemaInput L397[] = {{"start", 0x8e2, 0, false}, {"limit", 0x8e2, 0, false}, {"delta", 0x8e2, 0, false}};
static const SchemaInput L398[] = {{"start", 0x10ce2, 0, false}, {"limit", 0x10ce2, 0, false}, {"delta", 0x10ce2, 0, false}};
static const SchemaAttr L399[] = {{"stash_type", 2, false, L236}};
static const SchemaInput L400[] = {{"data", 0x3cc2, 0, false}};
static const SchemaAttr L401[] = {{"axes", 7, false, NULL}, {"keepdims", 2, false, L19}};
static const SchemaInput L402[] = {{"data", 0x13cc2, 0, false}};
static const SchemaInput L403[] = {{"data", 0x13cc2, 0, false}, {"axes", 0x80, 1, true}};
static const Attr L404[] = {{.name = "noop_with_empty_axes", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L405[] = {{"keepdims", 2, false, L19}, {"noop_with_empty_axes", 2, false, L404}};
static const SchemaInput L406[] = {{"data", 0x10c02, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L407[] = {{"data", 0x3cce, 0, false}};
static const SchemaInput L408[] = {{"data", 0x13cce, 0, false}};
static const SchemaInput L409[] = {{"data", 0x13cce, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L410[] = {{"data", 0x13ece, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L411[] = {{"X", 0x100, 0, false}};
static const SchemaAttr L412[] = {{"pattern", 3, false, NULL}};
static const SchemaAttr L413[] = {{"consumed_inputs", 7, false, NULL}, {"shape", 7, false, NULL}};
static const SchemaInput L414[] = {{"data", 0xfffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L415[] = {{"data", 0x1fffe, 0, false}, {"shape", 0x80, 1, false}};
static const Attr L416[] = {{.name = "allowzero", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L417[] = {{"allowzero", 2, false, L416}};
static const SchemaInput L418[] = {{"data", 0x1ffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L419[] = {{"data", 0x7ffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L420[] = {{"data", 0xfffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L421[] = {{"data", 0x1fffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L422[] = {{"data", 0x7fffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L423[] = {{"X", 0xfffe, 0, false}, {"scales", 0x2, 1, false}};
static const Attr L424[] = {{.name = "mode", .kind = ATTR_STRING, .string = "nearest"}};
static const SchemaAttr L425[] = {{"mode", 3, false, L424}};
static const SchemaInput L426[] = {{"X", 0xfffe, 0, false}, {"roi", 0xc02, 1, false}, {"scales", 0x2, 2, false}, {"sizes", 0x80, 3, true}};
static const Attr L427[] = {{.name = "coordinate_transformation_mode", .kind = ATTR_STRING, .string = "half_pixel"}};
static const Attr L428[] = {{.name = "cubic_coeff_a", .kind = ATTR_FLOAT, .real = -0.75F}};
static const Attr L429[] = {{.name = "exclude_outside", .kind = ATTR_INT, .integer = 0}};
static const Attr L430[] = {{.name = "extrapolation_value", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L431[] = {{.name = "nearest_mode", .kind = ATTR_STRING, .string = "round_prefer_floor"}};
static const SchemaAttr L432[] = {{"coordinate_transformation_mode", 3, false, L427}, {"cubic_coeff_a", 1, false, L428}, {"exclude_outside", 2, false, L429}, {"extrapolation_value", 1, false, L430}, {"mode", 3, false, L424}, {"nearest_mode", 3, false, L431}};
static const SchemaInput L433[] = {{"X", 0x1fffe, 0, false}, {"roi", 0xc02, 1, true}, {"scales", 0x2, 2, true}, {"sizes", 0x80, 3, true}};
static const Attr L434[] = {{.name = "antialias", .kind = ATTR_INT, .integer = 0}};
static const Attr L435[] = {{.name = "keep_aspect_ratio_policy", .kind = ATTR_STRING, .string = "stretch"}};
static const SchemaAttr L436[] = {{"antialias", 2, false, L434}, {"axes", 7, false, NULL}, {"coordinate_transformation_mode", 3, false, L427}, {"cubic_coeff_a", 1, false, L428}, {"exclude_outside", 2, false, L429}, {"extrapolation_value", 1, false, L430}, {"keep_aspect_ratio_policy", 3, false, L435}, {"mode", 3, false, L424}, {"nearest_mode", 3, false, L431}};
static const SchemaInput L437[] = {{"input", 0xfffe, 0, false}, {"sequence_lens", 0x80, 1, false}};
static const Attr L438[] = {{.name = "batch_axis", .kind = ATTR_INT, .integer = 1}};
static const Attr L439[] = {{.name = "time_axis", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L440[] = {{"batch_axis", 2, false, L438}, {"time_axis", 2, false, L439}};
static const SchemaInput L441[] = {{"input", 0x1fffe, 0, false}, {"sequence_lens", 0x80, 1, false}};
static const SchemaInput L442[] = {{"X", 0xc02, 0, false}, {"rois", 0xc02, 0, false}, {"batch_indices", 0x80, 2, false}};
static const Attr L443[] = {{.name = "mode", .kind = ATTR_STRING, .string = "avg"}};
static const Attr L444[] = {{.name = "output_height", .kind = ATTR_INT, .integer = 1}};
static const Attr L445[] = {{.name = "output_width", .kind = ATTR_INT, .integer = 1}};
static const Attr L446[] = {{.name = "sampling_ratio", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L447[] = {{"mode", 3, false, L443}, {"output_height", 2, false, L444}, {"output_width", 2, false, L445}, {"sampling_ratio", 2, false, L446}, {"spatial_scale", 1, false, L308}};
static const SchemaAttr L448[] = {{"coordinate_transformation_mode", 3, false, L427}, {"mode", 3, false, L443}, {"output_height", 2, false, L444}, {"output_width", 2, false, L445}, {"sampling_ratio", 2, false, L446}, {"spatial_scale", 1, false, L308}};
static const SchemaInput L449[] = {{"X", 0x10c02, 0, false}, {"rois", 0x10c02, 0, false}, {"batch_indices", 0x80, 2, false}};
static const SchemaInput L450[] = {{"X", 0x10402, 0, false}, {"cos_cache", 0x10402, 0, false}, {"sin_cache", 0x10402, 0, false}, {"position_ids", 0x80, 3, true}};
static const Attr L451[] = {{.name = "interleaved", .kind = ATTR_INT, .integer = 0}};
static const Attr L452[] = {{.name = "rotary_embedding_dim", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L453[] = {{"interleaved", 2, false, L451}, {"num_heads", 2, false, NULL}, {"rotary_embedding_dim", 2, false, L452}};
static const SchemaInput L454[] = {{"signal", 0x10c02, 0, false}, {"frame_step", 0xc0, 1, false}, {"window", 0x10c02, 0, true}, {"frame_length", 0xc0, 1, true}};
static const Attr L455[] = {{.name = "onesided", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L456[] = {{"onesided", 2, false, L455}};
static const SchemaInput L457[] = {{"sequence_lens", 0x80, 0, true}, {"initial_state_and_scan_inputs", 0xfffe, -1, false}};
static const SchemaAttr L458[] = {{"body", 5, true, NULL}, {"directions", 7, false, NULL}, {"num_scan_inputs", 2, true, NULL}};
static const SchemaInput L459[] = {{"initial_state_and_scan_inputs", 0xfffe, -1, false}};
static const SchemaAttr L460[] = {{"body", 5, true, NULL}, {"num_scan_inputs", 2, true, NULL}, {"scan_input_axes", 7, false, NULL}, {"scan_input_directions", 7, false, NULL}, {"scan_output_axes", 7, false, NULL}, {"scan_output_directions", 7, false, NULL}};
static const SchemaInput L461[] = {{"initial_state_and_scan_inputs", 0x1fffe, -1, false}};
static const SchemaInput L462[] = {{"initial_state_and_scan_inputs", 0x1ffffe, -1, false}};
static const SchemaInput L463[] = {{"initial_state_and_scan_inputs", 0x7ffffe, -1, false}};
static const SchemaInput L464[] = {{"initial_state_and_scan_inputs", 0xfffffe, -1, false}};
static const SchemaInput L465[] = {{"initial_state_and_scan_inputs", 0x1fffffe, -1, false}};
static const SchemaInput L466[] = {{"initial_state_and_scan_inputs", 0x7fffffe, -1, false}};
static const SchemaInput L467[] = {{"data", 0xfffe, 0, false}, {"indices", 0xc0, 1, false}, {"updates", 0xfffe, 0, false}};
static const SchemaInput L468[] = {{"data", 0x1fffe, 0, false}, {"indices", 0xc0, 1, false}, {"updates", 0x1fffe, 0, false}};
static const Attr L469[] = {{.name = "reduction", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L470[] = {{"axis", 2, false, L18}, {"reduction", 3, false, L469}};
static const SchemaInput L471[] = {{"data", 0xfffe, 0, false}, {"indices", 0x80, 1, false}, {"updates", 0xfffe, 0, false}};
static const SchemaInput L472[] = {{"data", 0x1fffe, 0, false}, {"indices", 0x80, 1, false}, {"updates", 0x1fffe, 0, false}};
static const SchemaAttr L473[] = {{"reduction", 3, false, L469}};
static const Attr L474[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.6732F}};
static const Attr L475[] = {{.name = "gamma", .kind = ATTR_FLOAT, .real = 1.0507F}};
static const SchemaAttr L476[] = {{"alpha", 1, false, L474}, {"consumed_inputs", 7, false, NULL}, {"gamma", 1, false, L475}};
static const Attr L477[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.6732632F}};
static const Attr L478[] = {{.name = "gamma", .kind = ATTR_FLOAT, .real = 1.050701F}};
static const SchemaAttr L479[] = {{"alpha", 1, false, L477}, {"gamma", 1, false, L478}};
static const SchemaInput L480[] = {{"input_sequence", 0x0, 0, false}, {"position", 0xc0, 1, false}};
static const SchemaAttr L481[] = {{"dtype", 2, false, NULL}};
static const SchemaInput L482[] = {{"input_sequence", 0x0, 0, false}, {"position", 0xc0, 1, true}};
static const SchemaInput L483[] = {{"input_sequence", 0x0, 0, false}, {"tensor", 0xfffe, 1, false}, {"position", 0xc0, 2, true}};
static const SchemaInput L484[] = {{"input_sequence", 0x0, 0, false}, {"additional_inputs", 0xfffe, -1, false}};
static const SchemaInput L485[] = {{"data", 0xfffe, 0, false}};
static const SchemaInput L486[] = {{"data", 0x1fffe, 0, false}};
static const Attr L487[] = {{.name = "start", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L488[] = {{"end", 2, false, NULL}, {"start", 2, false, L487}};
static const SchemaInput L489[] = {{"data", 0x1ffffe, 0, false}};
static const SchemaInput L490[] = {{"data", 0x7ffffe, 0, false}};
static const SchemaInput L491[] = {{"data", 0xfffffe, 0, false}};
static const SchemaInput L492[] = {{"data", 0x1fffffe, 0, false}};
static const SchemaInput L493[] = {{"data", 0x7fffffe, 0, false}};
static const Attr L494[] = {{.name = "bias", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L495[] = {{.name = "lambd", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L496[] = {{"bias", 1, false, L494}, {"lambd", 1, false, L495}};
static const SchemaInput L497[] = {{"input", 0x13cfe, 0, false}};
static const SchemaAttr L498[] = {{"axes", 7, false, NULL}, {"ends", 7, true, NULL}, {"starts", 7, true, NULL}};
static const SchemaInput L499[] = {{"data", 0xfffe, 0, false}, {"starts", 0xc0, 1, false}, {"ends", 0xc0, 1, false}, {"axes", 0xc0, 1, true}, {"steps", 0xc0, 1, true}};
static const SchemaInput L500[] = {{"data", 0x1fffe, 0, false}, {"starts", 0xc0, 1, false}, {"ends", 0xc0, 1, false}, {"axes", 0xc0, 1, true}, {"steps", 0xc0, 1, true}};
static const SchemaInput L501[] = {{"scores", 0xc02, 0, false}, {"labels", 0xc0, 1, false}, {"weights", 0xc02, 0, true}};
static const SchemaInput L502[] = {{"scores", 0x10c02, 0, false}, {"labels", 0xc0, 1, false}, {"weights", 0x10c02, 0, true}};
static const SchemaInput L503[] = {{"input", 0xc02, 0, false}, {"split", 0xc02, 0, true}};
static const SchemaAttr L504[] = {{"axis", 2, false, NULL}, {"split", 7, false, NULL}};
static const SchemaAttr L505[] = {{"axis", 2, false, L18}, {"split", 7, false, NULL}};
static const SchemaInput L506[] = {{"input", 0x1fffe, 0, false}, {"split", 0x80, 1, true}};
static const SchemaAttr L507[] = {{"axis", 2, false, L18}, {"num_outputs", 2, false, NULL}};
static const SchemaInput L508[] = {{"input", 0xfffe, 0, false}, {"split", 0xc0, 1, true}};
static const SchemaInput L509[] = {{"input", 0x1fffe, 0, false}, {"split", 0xc0, 1, true}};
static const SchemaInput L510[] = {{"data", 0x1fffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L511[] = {{"data", 0x7ffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L512[] = {{"data", 0xfffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L513[] = {{"data", 0x1fffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L514[] = {{"data", 0x7fffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L515[] = {{"X", 0x100, 0, false}, {"Y", 0x100, 0, false}};
static const Attr L516[] = {{.name = "case_change_action", .kind = ATTR_STRING, .string = "NONE"}};
static const Attr L517[] = {{.name = "is_case_sensitive", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L518[] = {{"case_change_action", 3, false, L516}, {"is_case_sensitive", 2, false, L517}, {"locale", 3, false, NULL}, {"stopwords", 8, false, NULL}};
static const SchemaAttr L519[] = {{"delimiter", 3, false, NULL}, {"maxsplit", 2, false, NULL}};
static const SchemaInput L520[] = {{"past_cache", 0x1fffffe, 0, false}, {"update", 0x1fffffe, 0, false}, {"write_indices", 0x80, 2, true}};
static const Attr L521[] = {{.name = "axis", .kind = ATTR_INT, .integer = -2}};
static const SchemaAttr L522[] = {{"axis", 2, false, L521}, {"mode", 3, false, L231}};
static const SchemaInput L523[] = {{"X", 0x1c0, 0, false}};
static const SchemaAttr L524[] = {{"max_gram_length", 2, true, NULL}, {"max_skip_count", 2, true, NULL}, {"min_gram_length", 2, true, NULL}, {"mode", 3, true, NULL}, {"ngram_counts", 7, true, NULL}, {"ngram_indexes", 7, true, NULL}, {"pool_int64s", 7, false, NULL}, {"pool_strings", 8, false, NULL}, {"weights", 6, false, NULL}};
static const SchemaInput L525[] = {{"input", 0xc02, 0, false}, {"tiles", 0xc02, 0, false}, {"axis", 0xc02, 0, false}};
static const SchemaInput L526[] = {{"input", 0xfffe, 0, false}, {"repeats", 0x80, 1, false}};
static const SchemaInput L527[] = {{"input", 0x1fffe, 0, false}, {"repeats", 0x80, 1, false}};
static const SchemaAttr L528[] = {{"axis", 2, false, L247}, {"k", 2, true, NULL}};
static const SchemaInput L529[] = {{"X", 0xc02, 0, false}, {"K", 0x80, 1, false}};
static const SchemaInput L530[] = {{"X", 0x3cfe, 0, false}, {"K", 0x80, 1, false}};
static const Attr L531[] = {{.name = "largest", .kind = ATTR_INT, .integer = 1}};
static const Attr L532[] = {{.name = "sorted", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L533[] = {{"axis", 2, false, L247}, {"largest", 2, false, L531}, {"sorted", 2, false, L532}};
static const SchemaInput L534[] = {{"X", 0x13cfe, 0, false}, {"K", 0x80, 1, false}};
static const SchemaAttr L535[] = {{"perm", 7, false, NULL}};
static const SchemaInput L536[] = {{"input", 0x1fffe, 0, false}, {"k", 0x80, 1, true}};
static const Attr L537[] = {{.name = "upper", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L538[] = {{"upper", 2, false, L537}};
static const SchemaAttr L539[] = {{"axis", 2, false, NULL}, {"sorted", 2, false, L532}};
static const SchemaInput L540[] = {{"X", 0x1004, 0, false}, {"count", 0x80, 1, false}};
static const SchemaAttr L541[] = {{"axis", 2, false, L247}, {"bits", 2, false, NULL}, {"group_size", 2, false, NULL}, {"radix", 2, false, NULL}};
static const SchemaAttr L542[] = {{"axes", 7, true, NULL}};
static const SchemaInput L543[] = {{"data", 0x1fffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L544[] = {{"data", 0x7ffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L545[] = {{"data", 0xfffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L546[] = {{"data", 0x1fffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L547[] = {{"data", 0x7fffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L548[] = {{"X", 0xec2, 0, false}};
static const SchemaAttr L549[] = {{"height_scale", 1, true, NULL}, {"mode", 3, false, L424}, {"width_scale", 1, true, NULL}};
static const SchemaAttr L550[] = {{"mode", 3, false, L424}, {"scales", 6, true, NULL}};
static const SchemaInput L551[] = {{"condition", 0x200, 0, false}, {"X", 0xfffe, 1, false}, {"Y", 0xfffe, 1, false}};
static const SchemaInput L552[] = {{"condition", 0x200, 0, false}, {"X", 0x1fffe, 1, false}, {"Y", 0x1fffe, 1, false}};
static const SchemaInput L553[] = {{"X", 0x9c2, 0, false}, {"Y", 0x80, 1, false}};
static const SchemaInput L554[] = {{"X", 0x8c2, 0, false}};
static const Attr L555[] = {{.name = "threshold", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L556[] = {{"threshold", 1, false, L555}};
static const SchemaInput L557[] = {{"X", 0x0, 0, false}};
static const Attr L558[] = {{.name = "cast_to", .kind = ATTR_STRING, .string = "TO_FLOAT"}};
static const Attr L559[] = {{.name = "map_form", .kind = ATTR_STRING, .string = "DENSE"}};
static const Attr L560[] = {{.name = "max_map", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L561[] = {{"cast_to", 3, false, L558}, {"map_form", 3, false, L559}, {"max_map", 2, false, L560}};
static const SchemaInput L562[] = {{"X", 0x180, 0, false}};
static const Attr L563[] = {{.name = "default_int64", .kind = ATTR_INT, .integer = -1}};
static const Attr L564[] = {{.name = "default_string", .kind = ATTR_STRING, .string = "_Unused"}};
static const SchemaAttr L565[] = {{"cats_int64s", 7, false, NULL}, {"cats_strings", 8, false, NULL}, {"default_int64", 2, false, L563}, {"default_string", 3, false, L564}};
static const SchemaAttr L566[] = {{"int64_vocabulary", 7, false, NULL}, {"string_vocabulary", 8, false, NULL}};
static const SchemaAttr L567[] = {{"inputdimensions", 7, false, NULL}};
static const Attr L568[] = {{.name = "replaced_value_float", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L569[] = {{.name = "replaced_value_int64", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L570[] = {{"imputed_value_floats", 6, false, NULL}, {"imputed_value_int64s", 7, false, NULL}, {"replaced_value_float", 1, false, L568}, {"replaced_value_int64", 2, false, L569}};
static const SchemaAttr L571[] = {{"classes_strings", 8, false, NULL}, {"default_int64", 2, false, L563}, {"default_string", 3, false, L564}};
static const SchemaInput L572[] = {{"X", 0x182, 0, false}};
static const Attr L573[] = {{.name = "default_float", .kind = ATTR_FLOAT, .real = -0.0F}};
static const SchemaAttr L574[] = {{"default_float", 1, false, L573}, {"default_int64", 2, false, L563}, {"default_string", 3, false, L564}, {"keys_floats", 6, false, NULL}, {"keys_int64s", 7, false, NULL}, {"keys_strings", 8, false, NULL}, {"values_floats", 6, false, NULL}, {"values_int64s", 7, false, NULL}, {"values_strings", 8, false, NULL}};
static const SchemaInput L575[] = {{"X", 0x9e2, 0, false}};
static const SchemaAttr L576[] = {{"default_float", 1, false, L573}, {"default_int64", 2, false, L563}, {"default_string", 3, false, L564}, {"default_tensor", 4, false, NULL}, {"keys_floats", 6, false, NULL}, {"keys_int64s", 7, false, NULL}, {"keys_strings", 8, false, NULL}, {"keys_tensor", 4, false, NULL}, {"values_floats", 6, false, NULL}, {"values_int64s", 7, false, NULL}, {"values_strings", 8, false, NULL}, {"values_tensor", 4, false, NULL}};
static const Attr L577[] = {{.name = "multi_class", .kind = ATTR_INT, .integer = 0}};
static const Attr L578[] = {{.name = "post_transform", .kind = ATTR_STRING, .string = "NONE"}};
static const SchemaAttr L579[] = {{"classlabels_ints", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"coefficients", 6, true, NULL}, {"intercepts", 6, false, NULL}, {"multi_class", 2, false, L577}, {"post_transform", 3, false, L578}};
static const Attr L580[] = {{.name = "targets", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L581[] = {{"coefficients", 6, false, NULL}, {"intercepts", 6, false, NULL}, {"post_transform", 3, false, L578}, {"targets", 2, false, L580}};
static const Attr L582[] = {{.name = "norm", .kind = ATTR_STRING, .string = "MAX"}};
static const SchemaAttr L583[] = {{"norm", 3, false, L582}};
static const SchemaInput L584[] = {{"X", 0x9c2, 0, false}};
static const Attr L585[] = {{.name = "zeros", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L586[] = {{"cats_int64s", 7, false, NULL}, {"cats_strings", 8, false, NULL}, {"zeros", 2, false, L585}};
static const Attr L587[] = {{.name = "kernel_type", .kind = ATTR_STRING, .string = "LINEAR"}};
static const SchemaAttr L588[] = {{"classlabels_ints", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"coefficients", 6, false, NULL}, {"kernel_params", 6, false, NULL}, {"kernel_type", 3, false, L587}, {"post_transform", 3, false, L578}, {"prob_a", 6, false, NULL}, {"prob_b", 6, false, NULL}, {"rho", 6, false, NULL}, {"support_vectors", 6, false, NULL}, {"vectors_per_class", 7, false, NULL}};
static const Attr L589[] = {{.name = "n_supports", .kind = ATTR_INT, .integer = 0}};
static const Attr L590[] = {{.name = "one_class", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L591[] = {{"coefficients", 6, false, NULL}, {"kernel_params", 6, false, NULL}, {"kernel_type", 3, false, L587}, {"n_supports", 2, false, L589}, {"one_class", 2, false, L590}, {"post_transform", 3, false, L578}, {"rho", 6, false, NULL}, {"support_vectors", 6, false, NULL}};
static const SchemaAttr L592[] = {{"offset", 6, false, NULL}, {"scale", 6, false, NULL}};
static const Attr L593[] = {{.name = "aggregate_function", .kind = ATTR_INT, .integer = 1}};
static const Attr L594[] = {{.name = "post_transform", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L595[] = {{"aggregate_function", 2, false, L593}, {"leaf_targetids", 7, true, NULL}, {"leaf_weights", 4, true, NULL}, {"membership_values", 4, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falseleafs", 7, true, NULL}, {"nodes_falsenodeids", 7, true, NULL}, {"nodes_featureids", 7, true, NULL}, {"nodes_hitrates", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 4, true, NULL}, {"nodes_splits", 4, true, NULL}, {"nodes_trueleafs", 7, true, NULL}, {"nodes_truenodeids", 7, true, NULL}, {"post_transform", 2, false, L594}, {"tree_roots", 7, true, NULL}};
static const SchemaAttr L596[] = {{"base_values", 6, false, NULL}, {"class_ids", 7, false, NULL}, {"class_nodeids", 7, false, NULL}, {"class_treeids", 7, false, NULL}, {"class_weights", 6, false, NULL}, {"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"post_transform", 3, false, L578}};
static const SchemaAttr L597[] = {{"base_values", 6, false, NULL}, {"base_values_as_tensor", 4, false, NULL}, {"class_ids", 7, false, NULL}, {"class_nodeids", 7, false, NULL}, {"class_treeids", 7, false, NULL}, {"class_weights", 6, false, NULL}, {"class_weights_as_tensor", 4, false, NULL}, {"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_hitrates_as_tensor", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"nodes_values_as_tensor", 4, false, NULL}, {"post_transform", 3, false, L578}};
static const Attr L598[] = {{.name = "aggregate_function", .kind = ATTR_STRING, .string = "SUM"}};
static const SchemaAttr L599[] = {{"aggregate_function", 3, false, L598}, {"base_values", 6, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"post_transform", 3, false, L578}, {"target_ids", 7, false, NULL}, {"target_nodeids", 7, false, NULL}, {"target_treeids", 7, false, NULL}, {"target_weights", 6, false, NULL}};
static const SchemaAttr L600[] = {{"aggregate_function", 3, false, L598}, {"base_values", 6, false, NULL}, {"base_values_as_tensor", 4, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_hitrates_as_tensor", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"nodes_values_as_tensor", 4, false, NULL}, {"post_transform", 3, false, L578}, {"target_ids", 7, false, NULL}, {"target_nodeids", 7, false, NULL}, {"target_treeids", 7, false, NULL}, {"target_weights", 6, false, NULL}, {"target_weights_as_tensor", 4, false, NULL}};
static const SchemaAttr L601[] = {{"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}};
static const SchemaInput L602[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 0, false}};
static const SchemaAttr L603[] = {{"prob_mod", 5, false, NULL}, {"scale", 1, false, NULL}, {"score_mod", 5, false, NULL}, {"softmax_precision", 2, false, NULL}};
static const SchemaInput L604[] = {{"R", 0x802, 0, false}, {"T", 0x80, 1, false}, {"inputs", 0x802, -1, false}};
static const Attr L605[] = {{.name = "decay_factor", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L606[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-06F}};
static const Attr L607[] = {{.name = "norm_coefficient", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L608[] = {{"decay_factor", 1, false, L605}, {"epsilon", 1, false, L606}, {"norm_coefficient", 1, false, L607}};
static const Attr L609[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.9F}};
static const Attr L610[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.999F}};
static const Attr L611[] = {{.name = "norm_coefficient_post", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L612[] = {{"alpha", 1, false, L609}, {"beta", 1, false, L610}, {"epsilon", 1, false, L606}, {"norm_coefficient", 1, false, L607}, {"norm_coefficient_post", 1, false, L611}};
static const SchemaInput L613[] = {{"Inputs", 0xfffe, -1, false}};
static const SchemaAttr L614[] = {{"xs", 8, true, NULL}, {"y", 3, true, NULL}, {"zs", 8, false, NULL}};
static const SchemaAttr L615[] = {{"alpha", 1, true, NULL}, {"beta", 1, true, NULL}, {"mode", 3, true, NULL}, {"norm_coefficient", 1, true, NULL}};

const Schema SCHEMAS[] = {
    {"Abs", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Abs", 6, false, 1, 1, 1, 1, 1, L2, 0, NULL},
    {"Abs", 13, false, 1, 1, 1, 1, 1, L3, 0, NULL},
    {"Acos", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Acos", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Acosh", 9, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Acosh", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Add", 1, false, 2, 2, 1, 1, 2, L6, 3, L8},
    {"Add", 6, false, 2, 2, 1, 1, 2, L9, 2, L10},
    {"Add", 7, false, 2, 2, 1, 1, 2, L9, 0, NULL},
    {"Add", 13, false, 2, 2, 1, 1, 2, L11, 0, NULL},
    {"Add", 14, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"AffineGrid", 20, false, 2, 2, 1, 1, 2, L13, 1, L15},
    {"And", 1, false, 2, 2, 1, 1, 2, L16, 2, L10},
    {"And", 7, false, 2, 2, 1, 1, 2, L16, 0, NULL},
    {"ArgMax", 1, false, 1, 1, 1, 1, 1, L17, 2, L20},
    {"ArgMax", 11, false, 1, 1, 1, 1, 1, L17, 2, L20},
    {"ArgMax", 12, false, 1, 1, 1, 1, 1, L17, 3, L22},
    {"ArgMax", 13, false, 1, 1, 1, 1, 1, L23, 3, L22},
    {"ArgMin", 1, false, 1, 1, 1, 1, 1, L17, 2, L20},
    {"ArgMin", 11, false, 1, 1, 1, 1, 1, L17, 2, L20},
    {"ArgMin", 12, false, 1, 1, 1, 1, 1, L17, 3, L22},
    {"ArgMin", 13, false, 1, 1, 1, 1, 1, L23, 3, L22},
    {"Asin", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Asin", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Asinh", 9, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Asinh", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Atan", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Atan", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Atanh", 9, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Atanh", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Attention", 23, false, 3, 6, 1, 4, 6, L24, 7, L28},
    {"Attention", 24, false, 3, 7, 1, 4, 7, L29, 7, L28},
    {"Attention", 25, false, 3, 7, 1, 4, 7, L29, 9, L32},
    {"AveragePool", 1, false, 1, 1, 1, 1, 1, L0, 4, L34},
    {"AveragePool", 7, false, 1, 1, 1, 1, 1, L0, 5, L36},
    {"AveragePool", 10, false, 1, 1, 1, 1, 1, L0, 6, L38},
    {"AveragePool", 11, false, 1, 1, 1, 1, 1, L0, 6, L38},
    {"AveragePool", 19, false, 1, 1, 1, 1, 1, L0, 7, L39},
    {"AveragePool", 22, false, 1, 1, 1, 1, 1, L40, 7, L39},
    {"BatchNormalization", 1, false, 5, 5, 1, 5, 5, L41, 5, L46},
    {"BatchNormalization", 6, false, 5, 5, 1, 5, 5, L41, 4, L47},
    {"BatchNormalization", 7, false, 5, 5, 1, 5, 5, L41, 3, L48},
    {"BatchNormalization", 9, false, 5, 5, 1, 5, 5, L41, 2, L49},
    {"BatchNormalization", 14, false, 5, 5, 1, 3, 5, L50, 3, L52},
    {"BatchNormalization", 15, false, 5, 5, 1, 3, 5, L53, 3, L52},
    {"Bernoulli", 15, false, 1, 1, 1, 1, 1, L4, 2, L54},
    {"Bernoulli", 22, false, 1, 1, 1, 1, 1, L5, 2, L54},
    {"BitCast", 26, false, 1, 1, 1, 1, 1, L55, 1, L56},
    {"BitShift", 11, false, 2, 2, 1, 1, 2, L57, 1, L58},
    {"BitShift", 28, false, 2, 2, 1, 1, 2, L59, 1, L58},
    {"BitwiseAnd", 18, false, 2, 2, 1, 1, 2, L60, 0, NULL},
    {"BitwiseNot", 18, false, 1, 1, 1, 1, 1, L61, 0, NULL},
    {"BitwiseOr", 18, false, 2, 2, 1, 1, 2, L60, 0, NULL},
    {"BitwiseXor", 18, false, 2, 2, 1, 1, 2, L60, 0, NULL},
    {"BlackmanWindow", 17, false, 1, 1, 1, 1, 1, L62, 2, L65},
    {"Cast", 1, false, 1, 1, 1, 1, 1, L66, 1, L67},
    {"Cast", 6, false, 1, 1, 1, 1, 1, L66, 1, L56},
    {"Cast", 9, false, 1, 1, 1, 1, 1, L68, 1, L56},
    {"Cast", 13, false, 1, 1, 1, 1, 1, L69, 1, L56},
    {"Cast", 19, false, 1, 1, 1, 1, 1, L70, 2, L72},
    {"Cast", 21, false, 1, 1, 1, 1, 1, L73, 2, L72},
    {"Cast", 23, false, 1, 1, 1, 1, 1, L74, 2, L72},
    {"Cast", 24, false, 1, 1, 1, 1, 1, L75, 3, L77},
    {"Cast", 25, false, 1, 1, 1, 1, 1, L78, 3, L77},
    {"Cast", 28, false, 1, 1, 1, 1, 1, L79, 3, L77},
    {"CastLike", 15, false, 2, 2, 1, 1, 2, L80, 0, NULL},
    {"CastLike", 19, false, 2, 2, 1, 1, 2, L81, 1, L82},
    {"CastLike", 21, false, 2, 2, 1, 1, 2, L83, 1, L82},
    {"CastLike", 23, false, 2, 2, 1, 1, 2, L84, 1, L82},
    {"CastLike", 24, false, 2, 2, 1, 1, 2, L85, 2, L86},
    {"CastLike", 25, false, 2, 2, 1, 1, 2, L87, 2, L86},
    {"CausalConvWithState", 27, false, 2, 4, 2, 2, 4, L88, 1, L90},
    {"CausalConvWithState", 29, false, 2, 4, 2, 2, 4, L88, 2, L92},
    {"Ceil", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Ceil", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Ceil", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Celu", 12, false, 1, 1, 1, 1, 1, L93, 1, L95},
    {"Celu", 28, false, 1, 1, 1, 1, 1, L40, 1, L95},
    {"CenterCropPad", 18, false, 2, 2, 1, 1, 2, L96, 1, L97},
    {"Clip", 1, false, 1, 1, 1, 1, 1, L4, 3, L98},
    {"Clip", 6, false, 1, 1, 1, 1, 1, L4, 2, L101},
    {"Clip", 11, false, 1, 3, 1, 1, 3, L102, 0, NULL},
    {"Clip", 12, false, 1, 3, 1, 1, 3, L103, 0, NULL},
    {"Clip", 13, false, 1, 3, 1, 1, 3, L104, 0, NULL},
    {"Col2Im", 18, false, 3, 3, 1, 1, 3, L105, 3, L106},
    {"Compress", 9, false, 2, 2, 1, 1, 2, L107, 1, L108},
    {"Compress", 11, false, 2, 2, 1, 1, 2, L107, 1, L108},
    {"Compress", 28, false, 2, 2, 1, 1, 2, L109, 1, L108},
    {"Concat", 1, false, 1, INT_MAX, 1, 1, 1, L110, 1, L108},
    {"Concat", 4, false, 1, INT_MAX, 1, 1, 1, L111, 1, L112},
    {"Concat", 11, false, 1, INT_MAX, 1, 1, 1, L111, 1, L112},
    {"Concat", 13, false, 1, INT_MAX, 1, 1, 1, L113, 1, L112},
    {"ConcatFromSequence", 11, false, 1, 1, 1, 1, 1, L114, 2, L116},
    {"Constant", 1, false, 0, 0, 1, 1, 0, NULL, 1, L117},
    {"Constant", 9, false, 0, 0, 1, 1, 0, NULL, 1, L117},
    {"Constant", 11, false, 0, 0, 1, 1, 0, NULL, 2, L118},
    {"Constant", 12, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 13, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 19, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 21, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 23, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 24, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"Constant", 25, false, 0, 0, 1, 1, 0, NULL, 8, L119},
    {"ConstantOfShape", 9, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"ConstantOfShape", 20, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"ConstantOfShape", 21, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"ConstantOfShape", 23, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"ConstantOfShape", 24, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"ConstantOfShape", 25, false, 1, 1, 1, 1, 1, L120, 1, L121},
    {"Conv", 1, false, 2, 3, 1, 1, 3, L122, 6, L124},
    {"Conv", 11, false, 2, 3, 1, 1, 3, L122, 6, L124},
    {"Conv", 22, false, 2, 3, 1, 1, 3, L125, 6, L124},
    {"ConvInteger", 10, false, 2, 4, 1, 1, 4, L126, 6, L124},
    {"ConvTranspose", 1, false, 2, 3, 1, 1, 3, L122, 8, L127},
    {"ConvTranspose", 11, false, 2, 3, 1, 1, 3, L122, 8, L127},
    {"ConvTranspose", 22, false, 2, 3, 1, 1, 3, L125, 8, L127},
    {"Cos", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Cos", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Cosh", 9, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Cosh", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"CumProd", 26, false, 2, 2, 1, 1, 2, L128, 2, L131},
    {"CumSum", 11, false, 2, 2, 1, 1, 2, L132, 2, L131},
    {"CumSum", 14, false, 2, 2, 1, 1, 2, L128, 2, L131},
    {"DFT", 17, false, 1, 2, 1, 1, 2, L133, 3, L137},
    {"DFT", 20, false, 1, 3, 1, 1, 3, L138, 2, L139},
    {"DeformConv", 19, false, 3, 5, 1, 1, 5, L140, 6, L142},
    {"DeformConv", 22, false, 3, 5, 1, 1, 5, L143, 6, L142},
    {"DepthToSpace", 1, false, 1, 1, 1, 1, 1, L144, 1, L145},
    {"DepthToSpace", 11, false, 1, 1, 1, 1, 1, L144, 2, L147},
    {"DepthToSpace", 13, false, 1, 1, 1, 1, 1, L148, 2, L147},
    {"DepthToSpace", 28, false, 1, 1, 1, 1, 1, L148, 2, L147},
    {"DequantizeLinear", 10, false, 2, 3, 1, 1, 3, L149, 0, NULL},
    {"DequantizeLinear", 13, false, 2, 3, 1, 1, 3, L149, 1, L150},
    {"DequantizeLinear", 19, false, 2, 3, 1, 1, 3, L151, 1, L150},
    {"DequantizeLinear", 21, false, 2, 3, 1, 1, 3, L152, 2, L154},
    {"DequantizeLinear", 23, false, 2, 3, 1, 1, 3, L155, 3, L157},
    {"DequantizeLinear", 24, false, 2, 3, 1, 1, 3, L158, 3, L157},
    {"DequantizeLinear", 25, false, 2, 3, 1, 1, 3, L159, 3, L157},
    {"DequantizeLinear", 28, false, 2, 3, 1, 1, 3, L160, 3, L157},
    {"DequantizePacked", 29, false, 1, 1, 1, 1, 1, L161, 3, L163},
    {"Det", 11, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Det", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Div", 1, false, 2, 2, 1, 1, 2, L6, 3, L8},
    {"Div", 6, false, 2, 2, 1, 1, 2, L9, 2, L10},
    {"Div", 7, false, 2, 2, 1, 1, 2, L9, 0, NULL},
    {"Div", 13, false, 2, 2, 1, 1, 2, L11, 0, NULL},
    {"Div", 14, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"Dropout", 1, false, 1, 1, 1, 2, 1, L164, 3, L166},
    {"Dropout", 6, false, 1, 1, 1, 2, 1, L164, 2, L167},
    {"Dropout", 7, false, 1, 1, 1, 2, 1, L164, 1, L168},
    {"Dropout", 10, false, 1, 1, 1, 2, 1, L164, 1, L168},
    {"Dropout", 12, false, 1, 3, 1, 2, 3, L169, 1, L170},
    {"Dropout", 13, false, 1, 3, 1, 2, 3, L171, 1, L170},
    {"Dropout", 22, false, 1, 3, 1, 2, 3, L172, 1, L170},
    {"DynamicQuantizeLinear", 11, false, 1, 1, 3, 3, 1, L173, 0, NULL},
    {"Einsum", 12, false, 1, INT_MAX, 1, 1, 1, L174, 1, L175},
    {"Einsum", 28, false, 1, INT_MAX, 1, 1, 1, L176, 1, L175},
    {"Elu", 1, false, 1, 1, 1, 1, 1, L0, 2, L177},
    {"Elu", 6, false, 1, 1, 1, 1, 1, L0, 1, L95},
    {"Elu", 22, false, 1, 1, 1, 1, 1, L40, 1, L95},
    {"Equal", 1, false, 2, 2, 1, 1, 2, L178, 2, L10},
    {"Equal", 7, false, 2, 2, 1, 1, 2, L178, 0, NULL},
    {"Equal", 11, false, 2, 2, 1, 1, 2, L179, 0, NULL},
    {"Equal", 13, false, 2, 2, 1, 1, 2, L180, 0, NULL},
    {"Equal", 19, false, 2, 2, 1, 1, 2, L181, 0, NULL},
    {"Erf", 9, false, 1, 1, 1, 1, 1, L182, 0, NULL},
    {"Erf", 13, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Exp", 1, false, 1, 1, 1, 1, 1, L4, 1, L1},
    {"Exp", 6, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Exp", 13, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Expand", 8, false, 2, 2, 1, 1, 2, L183, 0, NULL},
    {"Expand", 13, false, 2, 2, 1, 1, 2, L184, 0, NULL},
    {"Expm1", 29, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"EyeLike", 9, false, 1, 1, 1, 1, 1, L66, 2, L186},
    {"EyeLike", 22, false, 1, 1, 1, 1, 1, L187, 2, L186},
    {"Flatten", 1, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"Flatten", 9, false, 1, 1, 1, 1, 1, L144, 1, L150},
    {"Flatten", 11, false, 1, 1, 1, 1, 1, L144, 1, L150},
    {"Flatten", 13, false, 1, 1, 1, 1, 1, L148, 1, L150},
    {"Flatten", 21, false, 1, 1, 1, 1, 1, L188, 1, L150},
    {"Flatten", 23, false, 1, 1, 1, 1, 1, L189, 1, L150},
    {"Flatten", 24, false, 1, 1, 1, 1, 1, L190, 1, L150},
    {"Flatten", 25, false, 1, 1, 1, 1, 1, L191, 1, L150},
    {"Floor", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Floor", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Floor", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"GRU", 1, false, 3, 6, 2, 2, 6, L192, 7, L195},
    {"GRU", 3, false, 3, 6, 0, 2, 6, L192, 8, L198},
    {"GRU", 7, false, 3, 6, 0, 2, 6, L192, 7, L199},
    {"GRU", 14, false, 3, 6, 0, 2, 6, L192, 8, L201},
    {"GRU", 22, false, 3, 6, 0, 2, 6, L202, 8, L201},
    {"Gather", 1, false, 2, 2, 1, 1, 2, L203, 1, L204},
    {"Gather", 11, false, 2, 2, 1, 1, 2, L203, 1, L204},
    {"Gather", 13, false, 2, 2, 1, 1, 2, L205, 1, L204},
    {"GatherElements", 11, false, 2, 2, 1, 1, 2, L203, 1, L204},
    {"GatherElements", 13, false, 2, 2, 1, 1, 2, L205, 1, L204},
    {"GatherND", 11, false, 2, 2, 1, 1, 2, L206, 0, NULL},
    {"GatherND", 12, false, 2, 2, 1, 1, 2, L206, 1, L208},
    {"GatherND", 13, false, 2, 2, 1, 1, 2, L209, 1, L208},
    {"GatherND", 29, false, 2, 2, 1, 1, 2, L205, 1, L208},
    {"GeGLU", 29, false, 2, 2, 1, 1, 2, L210, 1, L212},
    {"Gelu", 20, false, 1, 1, 1, 1, 1, L40, 1, L212},
    {"Gemm", 1, false, 3, 3, 1, 1, 3, L213, 5, L217},
    {"Gemm", 6, false, 3, 3, 1, 1, 3, L213, 5, L217},
    {"Gemm", 7, false, 3, 3, 1, 1, 3, L213, 4, L218},
    {"Gemm", 9, false, 3, 3, 1, 1, 3, L219, 4, L218},
    {"Gemm", 11, false, 2, 3, 1, 1, 3, L220, 4, L218},
    {"Gemm", 13, false, 2, 3, 1, 1, 3, L221, 4, L218},
    {"Gemm", 29, false, 2, 3, 1, 1, 3, L221, 4, L218},
    {"GlobalAveragePool", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"GlobalAveragePool", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"GlobalLpPool", 1, false, 1, 1, 1, 1, 1, L0, 1, L223},
    {"GlobalLpPool", 2, false, 1, 1, 1, 1, 1, L0, 1, L225},
    {"GlobalLpPool", 22, false, 1, 1, 1, 1, 1, L40, 1, L225},
    {"GlobalMaxPool", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"GlobalMaxPool", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Greater", 1, false, 2, 2, 1, 1, 2, L6, 2, L10},
    {"Greater", 7, false, 2, 2, 1, 1, 2, L6, 0, NULL},
    {"Greater", 9, false, 2, 2, 1, 1, 2, L226, 0, NULL},
    {"Greater", 13, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"GreaterOrEqual", 12, false, 2, 2, 1, 1, 2, L226, 0, NULL},
    {"GreaterOrEqual", 16, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"GridSample", 16, false, 2, 2, 1, 1, 2, L227, 3, L230},
    {"GridSample", 20, false, 2, 2, 1, 1, 2, L227, 3, L232},
    {"GridSample", 22, false, 2, 2, 1, 1, 2, L233, 3, L232},
    {"GroupNormalization", 18, true, 3, 3, 1, 1, 3, L234, 2, L235},
    {"GroupNormalization", 21, false, 3, 3, 1, 1, 3, L234, 3, L237},
    {"GroupedMatMul", 29, false, 3, 4, 1, 1, 4, L238, 1, L239},
    {"HammingWindow", 17, false, 1, 1, 1, 1, 1, L62, 2, L65},
    {"HammingWindow", 29, false, 1, 1, 1, 1, 1, L62, 4, L242},
    {"HannWindow", 17, false, 1, 1, 1, 1, 1, L62, 2, L65},
    {"HardSigmoid", 1, false, 1, 1, 1, 1, 1, L0, 3, L245},
    {"HardSigmoid", 6, false, 1, 1, 1, 1, 1, L0, 2, L246},
    {"HardSigmoid", 22, false, 1, 1, 1, 1, 1, L40, 2, L246},
    {"HardSwish", 14, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"HardSwish", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Hardmax", 1, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"Hardmax", 11, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"Hardmax", 13, false, 1, 1, 1, 1, 1, L5, 1, L248},
    {"Identity", 1, false, 1, 1, 1, 1, 1, L144, 0, NULL},
    {"Identity", 13, false, 1, 1, 1, 1, 1, L148, 0, NULL},
    {"Identity", 14, false, 1, 1, 1, 1, 1, L148, 0, NULL},
    {"Identity", 16, false, 1, 1, 1, 1, 1, L148, 0, NULL},
    {"Identity", 19, false, 1, 1, 1, 1, 1, L249, 0, NULL},
    {"Identity", 21, false, 1, 1, 1, 1, 1, L188, 0, NULL},
    {"Identity", 23, false, 1, 1, 1, 1, 1, L189, 0, NULL},
    {"Identity", 24, false, 1, 1, 1, 1, 1, L190, 0, NULL},
    {"Identity", 25, false, 1, 1, 1, 1, 1, L191, 0, NULL},
    {"If", 1, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 11, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 13, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 16, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 19, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 21, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 23, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 24, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"If", 25, false, 1, 1, 1, INT_MAX, 1, L250, 2, L251},
    {"ImageDecoder", 20, false, 1, 1, 1, 1, 1, L252, 1, L254},
    {"InstanceNormalization", 1, false, 3, 3, 1, 1, 3, L255, 2, L256},
    {"InstanceNormalization", 6, false, 3, 3, 1, 1, 3, L255, 1, L257},
    {"InstanceNormalization", 22, false, 3, 3, 1, 1, 3, L258, 1, L257},
    {"IsInf", 10, false, 1, 1, 1, 1, 1, L259, 2, L262},
    {"IsInf", 20, false, 1, 1, 1, 1, 1, L263, 2, L262},
    {"IsNaN", 9, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"IsNaN", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"IsNaN", 20, false, 1, 1, 1, 1, 1, L263, 0, NULL},
    {"LRN", 1, false, 1, 1, 1, 1, 1, L0, 4, L267},
    {"LRN", 13, false, 1, 1, 1, 1, 1, L40, 4, L267},
    {"LSTM", 1, false, 3, 8, 0, 3, 8, L268, 8, L270},
    {"LSTM", 7, false, 3, 8, 0, 3, 8, L268, 7, L271},
    {"LSTM", 14, false, 3, 8, 0, 3, 8, L268, 8, L272},
    {"LSTM", 22, false, 3, 8, 0, 3, 8, L273, 8, L272},
    {"LayerNormalization", 17, false, 2, 3, 1, 3, 3, L274, 3, L275},
    {"LeakyRelu", 1, false, 1, 1, 1, 1, 1, L0, 2, L277},
    {"LeakyRelu", 6, false, 1, 1, 1, 1, 1, L0, 1, L278},
    {"LeakyRelu", 16, false, 1, 1, 1, 1, 1, L40, 1, L278},
    {"Less", 1, false, 2, 2, 1, 1, 2, L6, 2, L10},
    {"Less", 7, false, 2, 2, 1, 1, 2, L6, 0, NULL},
    {"Less", 9, false, 2, 2, 1, 1, 2, L226, 0, NULL},
    {"Less", 13, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"LessOrEqual", 12, false, 2, 2, 1, 1, 2, L226, 0, NULL},
    {"LessOrEqual", 16, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"LinearAttention", 27, false, 3, 6, 2, 2, 6, L279, 5, L283},
    {"LinearAttention", 29, false, 3, 6, 2, 3, 6, L279, 6, L285},
    {"Log", 1, false, 1, 1, 1, 1, 1, L4, 1, L1},
    {"Log", 6, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Log", 13, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Log1p", 29, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"LogCumSumExp", 29, false, 1, 1, 1, 1, 1, L40, 1, L204},
    {"LogSoftmax", 1, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"LogSoftmax", 11, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"LogSoftmax", 13, false, 1, 1, 1, 1, 1, L5, 1, L248},
    {"Loop", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L286, 1, L287},
    {"Loop", 11, false, 2, INT_MAX, 1, INT_MAX, 3, L286, 1, L287},
    {"Loop", 13, false, 2, INT_MAX, 1, INT_MAX, 3, L286, 1, L287},
    {"Loop", 16, false, 2, INT_MAX, 1, INT_MAX, 3, L288, 1, L287},
    {"Loop", 19, false, 2, INT_MAX, 1, INT_MAX, 3, L289, 1, L287},
    {"Loop", 21, false, 2, INT_MAX, 1, INT_MAX, 3, L290, 1, L287},
    {"Loop", 23, false, 2, INT_MAX, 1, INT_MAX, 3, L291, 1, L287},
    {"Loop", 24, false, 2, INT_MAX, 1, INT_MAX, 3, L292, 1, L287},
    {"Loop", 25, false, 2, INT_MAX, 1, INT_MAX, 3, L293, 1, L287},
    {"LpNormalization", 1, false, 1, 1, 1, 1, 1, L4, 2, L294},
    {"LpNormalization", 22, false, 1, 1, 1, 1, 1, L5, 2, L294},
    {"LpPool", 1, false, 1, 1, 1, 1, 1, L0, 5, L295},
    {"LpPool", 2, false, 1, 1, 1, 1, 1, L0, 5, L296},
    {"LpPool", 11, false, 1, 1, 1, 1, 1, L0, 5, L296},
    {"LpPool", 18, false, 1, 1, 1, 1, 1, L0, 7, L297},
    {"LpPool", 22, false, 1, 1, 1, 1, 1, L40, 7, L297},
    {"MatMul", 1, false, 2, 2, 1, 1, 2, L6, 0, NULL},
    {"MatMul", 9, false, 2, 2, 1, 1, 2, L9, 0, NULL},
    {"MatMul", 13, false, 2, 2, 1, 1, 2, L11, 0, NULL},
    {"MatMulInteger", 10, false, 2, 4, 1, 1, 4, L298, 0, NULL},
    {"Max", 1, false, 1, INT_MAX, 1, 1, 1, L299, 1, L1},
    {"Max", 6, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Max", 8, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Max", 12, false, 1, INT_MAX, 1, 1, 1, L300, 0, NULL},
    {"Max", 13, false, 1, INT_MAX, 1, 1, 1, L301, 0, NULL},
    {"MaxPool", 1, false, 1, 1, 1, 1, 1, L0, 4, L34},
    {"MaxPool", 8, false, 1, 1, 1, 2, 1, L0, 5, L303},
    {"MaxPool", 10, false, 1, 1, 1, 2, 1, L0, 7, L304},
    {"MaxPool", 11, false, 1, 1, 1, 2, 1, L0, 7, L304},
    {"MaxPool", 12, false, 1, 1, 1, 2, 1, L305, 7, L304},
    {"MaxPool", 22, false, 1, 1, 1, 2, 1, L306, 7, L304},
    {"MaxRoiPool", 1, false, 2, 2, 1, 1, 2, L307, 2, L309},
    {"MaxRoiPool", 22, false, 2, 2, 1, 1, 2, L310, 2, L309},
    {"MaxUnpool", 9, false, 2, 3, 1, 1, 3, L311, 3, L312},
    {"MaxUnpool", 11, false, 2, 3, 1, 1, 3, L311, 3, L312},
    {"MaxUnpool", 22, false, 2, 3, 1, 1, 3, L313, 3, L312},
    {"Mean", 1, false, 1, INT_MAX, 1, 1, 1, L299, 1, L1},
    {"Mean", 6, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Mean", 8, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Mean", 13, false, 1, INT_MAX, 1, 1, 1, L314, 0, NULL},
    {"MeanVarianceNormalization", 9, false, 1, 1, 1, 1, 1, L0, 1, L317},
    {"MeanVarianceNormalization", 13, false, 1, 1, 1, 1, 1, L40, 1, L317},
    {"MeanVarianceNormalization", 29, false, 1, 1, 1, 1, 1, L40, 2, L319},
    {"MelWeightMatrix", 17, false, 5, 5, 1, 1, 5, L320, 1, L321},
    {"Min", 1, false, 1, INT_MAX, 1, 1, 1, L299, 1, L1},
    {"Min", 6, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Min", 8, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Min", 12, false, 1, INT_MAX, 1, 1, 1, L300, 0, NULL},
    {"Min", 13, false, 1, INT_MAX, 1, 1, 1, L301, 0, NULL},
    {"Mish", 18, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Mish", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Mod", 10, false, 2, 2, 1, 1, 2, L226, 1, L323},
    {"Mod", 13, false, 2, 2, 1, 1, 2, L12, 1, L323},
    {"Mod", 28, false, 2, 2, 1, 1, 2, L12, 1, L323},
    {"Mul", 1, false, 2, 2, 1, 1, 2, L6, 3, L8},
    {"Mul", 6, false, 2, 2, 1, 1, 2, L9, 2, L10},
    {"Mul", 7, false, 2, 2, 1, 1, 2, L9, 0, NULL},
    {"Mul", 13, false, 2, 2, 1, 1, 2, L11, 0, NULL},
    {"Mul", 14, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"Multinomial", 7, false, 1, 1, 1, 1, 1, L4, 3, L326},
    {"Multinomial", 22, false, 1, 1, 1, 1, 1, L5, 3, L326},
    {"Neg", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Neg", 6, false, 1, 1, 1, 1, 1, L327, 0, NULL},
    {"Neg", 13, false, 1, 1, 1, 1, 1, L328, 0, NULL},
    {"NegativeLogLikelihoodLoss", 12, false, 2, 3, 1, 1, 3, L329, 2, L331},
    {"NegativeLogLikelihoodLoss", 13, false, 2, 3, 1, 1, 3, L329, 2, L331},
    {"NegativeLogLikelihoodLoss", 22, false, 2, 3, 1, 1, 3, L332, 2, L331},
    {"NonMaxSuppression", 10, false, 2, 5, 1, 1, 5, L333, 1, L335},
    {"NonMaxSuppression", 11, false, 2, 5, 1, 1, 5, L333, 1, L335},
    {"NonZero", 9, false, 1, 1, 1, 1, 1, L336, 0, NULL},
    {"NonZero", 13, false, 1, 1, 1, 1, 1, L337, 0, NULL},
    {"Not", 1, false, 1, 1, 1, 1, 1, L338, 0, NULL},
    {"OneHot", 9, false, 3, 3, 1, 1, 3, L339, 1, L248},
    {"OneHot", 11, false, 3, 3, 1, 1, 3, L339, 1, L248},
    {"OneHot", 28, false, 3, 3, 1, 1, 3, L340, 1, L248},
    {"Optional", 15, false, 0, 1, 1, 1, 1, L341, 1, L342},
    {"Optional", 28, false, 0, 1, 1, 1, 1, L343, 1, L342},
    {"OptionalGetElement", 15, false, 1, 1, 1, 1, 1, L344, 0, NULL},
    {"OptionalGetElement", 18, false, 1, 1, 1, 1, 1, L144, 0, NULL},
    {"OptionalGetElement", 28, false, 1, 1, 1, 1, 1, L345, 0, NULL},
    {"OptionalHasElement", 15, false, 1, 1, 1, 1, 1, L344, 0, NULL},
    {"OptionalHasElement", 18, false, 0, 1, 1, 1, 1, L341, 0, NULL},
    {"OptionalHasElement", 28, false, 0, 1, 1, 1, 1, L343, 0, NULL},
    {"Or", 1, false, 2, 2, 1, 1, 2, L16, 2, L10},
    {"Or", 7, false, 2, 2, 1, 1, 2, L16, 0, NULL},
    {"PRelu", 1, false, 2, 2, 1, 1, 2, L346, 1, L1},
    {"PRelu", 6, false, 2, 2, 1, 1, 2, L346, 0, NULL},
    {"PRelu", 7, false, 2, 2, 1, 1, 2, L346, 0, NULL},
    {"PRelu", 9, false, 2, 2, 1, 1, 2, L347, 0, NULL},
    {"PRelu", 16, false, 2, 2, 1, 1, 2, L348, 0, NULL},
    {"Pack", 29, false, 1, 1, 1, 1, 1, L349, 5, L351},
    {"Pad", 1, false, 1, 1, 1, 1, 1, L164, 3, L354},
    {"Pad", 2, false, 1, 1, 1, 1, 1, L164, 3, L355},
    {"Pad", 11, false, 2, 3, 1, 1, 3, L356, 1, L357},
    {"Pad", 13, false, 2, 3, 1, 1, 3, L358, 1, L357},
    {"Pad", 18, false, 2, 4, 1, 1, 4, L359, 1, L357},
    {"Pad", 19, false, 2, 4, 1, 1, 4, L359, 1, L357},
    {"Pad", 21, false, 2, 4, 1, 1, 4, L360, 1, L357},
    {"Pad", 23, false, 2, 4, 1, 1, 4, L361, 1, L357},
    {"Pad", 24, false, 2, 4, 1, 1, 4, L362, 1, L357},
    {"Pad", 25, false, 2, 4, 1, 1, 4, L363, 1, L357},
    {"Pow", 1, false, 2, 2, 1, 1, 2, L364, 2, L10},
    {"Pow", 7, false, 2, 2, 1, 1, 2, L364, 0, NULL},
    {"Pow", 12, false, 2, 2, 1, 1, 2, L365, 0, NULL},
    {"Pow", 13, false, 2, 2, 1, 1, 2, L366, 0, NULL},
    {"Pow", 15, false, 2, 2, 1, 1, 2, L367, 0, NULL},
    {"QLinearConv", 10, false, 8, 9, 1, 1, 9, L368, 6, L124},
    {"QLinearMatMul", 10, false, 8, 8, 1, 1, 8, L369, 0, NULL},
    {"QLinearMatMul", 21, false, 8, 8, 1, 1, 8, L370, 0, NULL},
    {"QuantizeLinear", 10, false, 2, 3, 1, 1, 3, L371, 0, NULL},
    {"QuantizeLinear", 13, false, 2, 3, 1, 1, 3, L371, 1, L150},
    {"QuantizeLinear", 19, false, 2, 3, 1, 1, 3, L372, 2, L373},
    {"QuantizeLinear", 21, false, 2, 3, 1, 1, 3, L374, 4, L375},
    {"QuantizeLinear", 23, false, 2, 3, 1, 1, 3, L376, 5, L378},
    {"QuantizeLinear", 24, false, 2, 3, 1, 1, 3, L379, 5, L378},
    {"QuantizeLinear", 25, false, 2, 3, 1, 1, 3, L380, 5, L378},
    {"QuantizeLinear", 28, false, 2, 3, 1, 1, 3, L381, 5, L378},
    {"RMSNormalization", 23, false, 2, 2, 1, 1, 2, L382, 3, L275},
    {"RNN", 1, false, 3, 6, 0, 2, 6, L192, 7, L385},
    {"RNN", 7, false, 3, 6, 0, 2, 6, L192, 6, L386},
    {"RNN", 14, false, 3, 6, 0, 2, 6, L192, 7, L387},
    {"RNN", 22, false, 3, 6, 0, 2, 6, L202, 7, L387},
    {"RandomNormal", 1, false, 0, 0, 1, 1, 0, NULL, 5, L391},
    {"RandomNormal", 22, false, 0, 0, 1, 1, 0, NULL, 5, L391},
    {"RandomNormalLike", 1, false, 1, 1, 1, 1, 1, L144, 4, L392},
    {"RandomNormalLike", 22, false, 1, 1, 1, 1, 1, L148, 4, L392},
    {"RandomUniform", 1, false, 0, 0, 1, 1, 0, NULL, 5, L395},
    {"RandomUniform", 22, false, 0, 0, 1, 1, 0, NULL, 5, L395},
    {"RandomUniformLike", 1, false, 1, 1, 1, 1, 1, L144, 4, L396},
    {"RandomUniformLike", 22, false, 1, 1, 1, 1, 1, L148, 4, L396},
    {"Range", 11, false, 3, 3, 1, 1, 3, L397, 0, NULL},
    {"Range", 27, false, 3, 3, 1, 1, 3, L398, 1, L399},
    {"Reciprocal", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Reciprocal", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Reciprocal", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"ReduceL1", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceL1", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceL1", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceL1", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceL2", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceL2", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceL2", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceL2", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceLogSum", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceLogSum", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceLogSum", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceLogSum", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceLogSum", 28, false, 1, 2, 1, 1, 2, L406, 2, L405},
    {"ReduceLogSumExp", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceLogSumExp", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceLogSumExp", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceLogSumExp", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceLogSumExp", 28, false, 1, 2, 1, 1, 2, L406, 2, L405},
    {"ReduceMax", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMax", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMax", 12, false, 1, 1, 1, 1, 1, L407, 2, L401},
    {"ReduceMax", 13, false, 1, 1, 1, 1, 1, L408, 2, L401},
    {"ReduceMax", 18, false, 1, 2, 1, 1, 2, L409, 2, L405},
    {"ReduceMax", 20, false, 1, 2, 1, 1, 2, L410, 2, L405},
    {"ReduceMean", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMean", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMean", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceMean", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceMin", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMin", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceMin", 12, false, 1, 1, 1, 1, 1, L407, 2, L401},
    {"ReduceMin", 13, false, 1, 1, 1, 1, 1, L408, 2, L401},
    {"ReduceMin", 18, false, 1, 2, 1, 1, 2, L409, 2, L405},
    {"ReduceMin", 20, false, 1, 2, 1, 1, 2, L410, 2, L405},
    {"ReduceProd", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceProd", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceProd", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceProd", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceSum", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceSum", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceSum", 13, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"ReduceSumSquare", 1, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceSumSquare", 11, false, 1, 1, 1, 1, 1, L400, 2, L401},
    {"ReduceSumSquare", 13, false, 1, 1, 1, 1, 1, L402, 2, L401},
    {"ReduceSumSquare", 18, false, 1, 2, 1, 1, 2, L403, 2, L405},
    {"RegexFullMatch", 20, false, 1, 1, 1, 1, 1, L411, 1, L412},
    {"Relu", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Relu", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Relu", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Relu", 14, false, 1, 1, 1, 1, 1, L328, 0, NULL},
    {"Reshape", 1, false, 1, 1, 1, 1, 1, L164, 2, L413},
    {"Reshape", 5, false, 2, 2, 1, 1, 2, L414, 0, NULL},
    {"Reshape", 13, false, 2, 2, 1, 1, 2, L415, 0, NULL},
    {"Reshape", 14, false, 2, 2, 1, 1, 2, L415, 1, L417},
    {"Reshape", 19, false, 2, 2, 1, 1, 2, L418, 1, L417},
    {"Reshape", 21, false, 2, 2, 1, 1, 2, L419, 1, L417},
    {"Reshape", 23, false, 2, 2, 1, 1, 2, L420, 1, L417},
    {"Reshape", 24, false, 2, 2, 1, 1, 2, L421, 1, L417},
    {"Reshape", 25, false, 2, 2, 1, 1, 2, L422, 1, L417},
    {"Resize", 10, false, 2, 2, 1, 1, 2, L423, 1, L425},
    {"Resize", 11, false, 3, 4, 1, 1, 4, L426, 6, L432},
    {"Resize", 13, false, 1, 4, 1, 1, 4, L433, 6, L432},
    {"Resize", 18, false, 1, 4, 1, 1, 4, L433, 9, L436},
    {"Resize", 19, false, 1, 4, 1, 1, 4, L433, 9, L436},
    {"ReverseSequence", 10, false, 2, 2, 1, 1, 2, L437, 2, L440},
    {"ReverseSequence", 28, false, 2, 2, 1, 1, 2, L441, 2, L440},
    {"RoiAlign", 10, false, 3, 3, 1, 1, 3, L442, 5, L447},
    {"RoiAlign", 16, false, 3, 3, 1, 1, 3, L442, 6, L448},
    {"RoiAlign", 22, false, 3, 3, 1, 1, 3, L449, 6, L448},
    {"RotaryEmbedding", 23, false, 3, 4, 1, 1, 4, L450, 3, L453},
    {"Round", 11, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Round", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"STFT", 17, false, 2, 4, 1, 1, 4, L454, 1, L456},
    {"Scan", 8, false, 2, INT_MAX, 1, INT_MAX, 2, L457, 3, L458},
    {"Scan", 9, false, 1, INT_MAX, 1, INT_MAX, 1, L459, 6, L460},
    {"Scan", 11, false, 1, INT_MAX, 1, INT_MAX, 1, L459, 6, L460},
    {"Scan", 16, false, 1, INT_MAX, 1, INT_MAX, 1, L461, 6, L460},
    {"Scan", 19, false, 1, INT_MAX, 1, INT_MAX, 1, L462, 6, L460},
    {"Scan", 21, false, 1, INT_MAX, 1, INT_MAX, 1, L463, 6, L460},
    {"Scan", 23, false, 1, INT_MAX, 1, INT_MAX, 1, L464, 6, L460},
    {"Scan", 24, false, 1, INT_MAX, 1, INT_MAX, 1, L465, 6, L460},
    {"Scan", 25, false, 1, INT_MAX, 1, INT_MAX, 1, L466, 6, L460},
    {"Scatter", 9, false, 3, 3, 1, 1, 3, L467, 1, L204},
    {"Scatter", 11, true, 3, 3, 1, 1, 3, L467, 1, L204},
    {"ScatterElements", 11, false, 3, 3, 1, 1, 3, L467, 1, L204},
    {"ScatterElements", 13, false, 3, 3, 1, 1, 3, L468, 1, L204},
    {"ScatterElements", 16, false, 3, 3, 1, 1, 3, L468, 2, L470},
    {"ScatterElements", 18, false, 3, 3, 1, 1, 3, L468, 2, L470},
    {"ScatterElements", 29, false, 3, 3, 1, 1, 3, L468, 2, L470},
    {"ScatterND", 11, false, 3, 3, 1, 1, 3, L471, 0, NULL},
    {"ScatterND", 13, false, 3, 3, 1, 1, 3, L472, 0, NULL},
    {"ScatterND", 16, false, 3, 3, 1, 1, 3, L472, 1, L473},
    {"ScatterND", 18, false, 3, 3, 1, 1, 3, L472, 1, L473},
    {"ScatterND", 29, false, 3, 3, 1, 1, 3, L468, 1, L473},
    {"Selu", 1, false, 1, 1, 1, 1, 1, L0, 3, L476},
    {"Selu", 6, false, 1, 1, 1, 1, 1, L0, 2, L479},
    {"Selu", 22, false, 1, 1, 1, 1, 1, L40, 2, L479},
    {"SequenceAt", 11, false, 2, 2, 1, 1, 2, L480, 0, NULL},
    {"SequenceConstruct", 11, false, 1, INT_MAX, 1, 1, 1, L111, 0, NULL},
    {"SequenceEmpty", 11, false, 0, 0, 1, 1, 0, NULL, 1, L481},
    {"SequenceErase", 11, false, 1, 2, 1, 1, 2, L482, 0, NULL},
    {"SequenceInsert", 11, false, 2, 3, 1, 1, 3, L483, 0, NULL},
    {"SequenceLength", 11, false, 1, 1, 1, 1, 1, L114, 0, NULL},
    {"SequenceMap", 17, false, 1, INT_MAX, 1, INT_MAX, 2, L484, 1, L287},
    {"Shape", 1, false, 1, 1, 1, 1, 1, L485, 0, NULL},
    {"Shape", 13, false, 1, 1, 1, 1, 1, L486, 0, NULL},
    {"Shape", 15, false, 1, 1, 1, 1, 1, L486, 2, L488},
    {"Shape", 19, false, 1, 1, 1, 1, 1, L489, 2, L488},
    {"Shape", 21, false, 1, 1, 1, 1, 1, L490, 2, L488},
    {"Shape", 23, false, 1, 1, 1, 1, 1, L491, 2, L488},
    {"Shape", 24, false, 1, 1, 1, 1, 1, L492, 2, L488},
    {"Shape", 25, false, 1, 1, 1, 1, 1, L493, 2, L488},
    {"Shrink", 9, false, 1, 1, 1, 1, 1, L182, 2, L496},
    {"Sigmoid", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Sigmoid", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Sigmoid", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Sign", 9, false, 1, 1, 1, 1, 1, L182, 0, NULL},
    {"Sign", 13, false, 1, 1, 1, 1, 1, L497, 0, NULL},
    {"Sin", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Sin", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Sinh", 9, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Sinh", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Size", 1, false, 1, 1, 1, 1, 1, L485, 0, NULL},
    {"Size", 13, false, 1, 1, 1, 1, 1, L486, 0, NULL},
    {"Size", 19, false, 1, 1, 1, 1, 1, L489, 0, NULL},
    {"Size", 21, false, 1, 1, 1, 1, 1, L490, 0, NULL},
    {"Size", 23, false, 1, 1, 1, 1, 1, L491, 0, NULL},
    {"Size", 24, false, 1, 1, 1, 1, 1, L492, 0, NULL},
    {"Size", 25, false, 1, 1, 1, 1, 1, L493, 0, NULL},
    {"Slice", 1, false, 1, 1, 1, 1, 1, L485, 3, L498},
    {"Slice", 10, false, 3, 5, 1, 1, 5, L499, 0, NULL},
    {"Slice", 11, false, 3, 5, 1, 1, 5, L499, 0, NULL},
    {"Slice", 13, false, 3, 5, 1, 1, 5, L500, 0, NULL},
    {"Softmax", 1, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"Softmax", 11, false, 1, 1, 1, 1, 1, L4, 1, L150},
    {"Softmax", 13, false, 1, 1, 1, 1, 1, L5, 1, L248},
    {"SoftmaxCrossEntropyLoss", 12, false, 2, 3, 1, 2, 3, L501, 2, L331},
    {"SoftmaxCrossEntropyLoss", 13, false, 2, 3, 1, 2, 3, L502, 2, L331},
    {"Softplus", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Softplus", 22, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Softsign", 1, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Softsign", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"SpaceToDepth", 1, false, 1, 1, 1, 1, 1, L144, 1, L145},
    {"SpaceToDepth", 13, false, 1, 1, 1, 1, 1, L148, 1, L145},
    {"SpaceToDepth", 28, false, 1, 1, 1, 1, 1, L148, 2, L147},
    {"Split", 1, false, 1, 2, 1, INT_MAX, 2, L503, 2, L504},
    {"Split", 2, false, 1, 1, 1, INT_MAX, 1, L144, 2, L505},
    {"Split", 11, false, 1, 1, 1, INT_MAX, 1, L144, 2, L505},
    {"Split", 13, false, 1, 2, 1, INT_MAX, 2, L506, 1, L204},
    {"Split", 18, false, 1, 2, 1, INT_MAX, 2, L506, 2, L507},
    {"SplitToSequence", 11, false, 1, 2, 1, 1, 2, L508, 2, L20},
    {"SplitToSequence", 24, false, 1, 2, 1, 1, 2, L509, 2, L20},
    {"Sqrt", 1, false, 1, 1, 1, 1, 1, L0, 1, L1},
    {"Sqrt", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL},
    {"Sqrt", 13, false, 1, 1, 1, 1, 1, L40, 0, NULL},
    {"Squeeze", 1, false, 1, 1, 1, 1, 1, L485, 1, L97},
    {"Squeeze", 11, false, 1, 1, 1, 1, 1, L485, 1, L97},
    {"Squeeze", 13, false, 1, 2, 1, 1, 2, L510, 0, NULL},
    {"Squeeze", 21, false, 1, 2, 1, 1, 2, L511, 0, NULL},
    {"Squeeze", 23, false, 1, 2, 1, 1, 2, L512, 0, NULL},
    {"Squeeze", 24, false, 1, 2, 1, 1, 2, L513, 0, NULL},
    {"Squeeze", 25, false, 1, 2, 1, 1, 2, L514, 0, NULL},
    {"StringConcat", 20, false, 2, 2, 1, 1, 2, L515, 0, NULL},
    {"StringNormalizer", 10, false, 1, 1, 1, 1, 1, L411, 4, L518},
    {"StringSplit", 20, false, 1, 1, 2, 2, 1, L411, 2, L519},
    {"Sub", 1, false, 2, 2, 1, 1, 2, L6, 3, L8},
    {"Sub", 6, false, 2, 2, 1, 1, 2, L9, 2, L10},
    {"Sub", 7, false, 2, 2, 1, 1, 2, L9, 0, NULL},
    {"Sub", 13, false, 2, 2, 1, 1, 2, L11, 0, NULL},
    {"Sub", 14, false, 2, 2, 1, 1, 2, L12, 0, NULL},
    {"Sum", 1, false, 1, INT_MAX, 1, 1, 1, L299, 1, L1},
    {"Sum", 6, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Sum", 8, false, 1, INT_MAX, 1, 1, 1, L299, 0, NULL},
    {"Sum", 13, false, 1, INT_MAX, 1, 1, 1, L314, 0, NULL},
    {"SwiGLU", 28, false, 2, 2, 1, 1, 2, L210, 1, L95},
    {"Swish", 24, false, 1, 1, 1, 1, 1, L40, 1, L95},
    {"Tan", 7, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Tan", 22, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"Tanh", 1, false, 1, 1, 1, 1, 1, L4, 1, L1},
    {"Tanh", 6, false, 1, 1, 1, 1, 1, L4, 0, NULL},
    {"Tanh", 13, false, 1, 1, 1, 1, 1, L5, 0, NULL},
    {"TensorScatter", 24, false, 2, 3, 1, 1, 3, L520, 2, L522},
    {"TfIdfVectorizer", 9, false, 1, 1, 1, 1, 1, L523, 9, L524},
    {"ThresholdedRelu", 10, false, 1, 1, 1, 1, 1, L0, 1, L95},
    {"ThresholdedRelu", 22, false, 1, 1, 1, 1, 1, L40, 1, L95},
    {"Tile", 1, false, 3, 3, 1, 1, 3, L525, 0, NULL},
    {"Tile", 6, false, 2, 2, 1, 1, 2, L526, 0, NULL},
    {"Tile", 13, false, 2, 2, 1, 1, 2, L527, 0, NULL},
    {"TopK", 1, false, 1, 1, 2, 2, 1, L0, 2, L528},
    {"TopK", 10, false, 2, 2, 2, 2, 2, L529, 1, L248},
    {"TopK", 11, false, 2, 2, 2, 2, 2, L530, 3, L533},
    {"TopK", 24, false, 2, 2, 2, 2, 2, L534, 3, L533},
    {"Transpose", 1, false, 1, 1, 1, 1, 1, L485, 1, L535},
    {"Transpose", 13, false, 1, 1, 1, 1, 1, L486, 1, L535},
    {"Transpose", 21, false, 1, 1, 1, 1, 1, L490, 1, L535},
    {"Transpose", 23, false, 1, 1, 1, 1, 1, L491, 1, L535},
    {"Transpose", 24, false, 1, 1, 1, 1, 1, L492, 1, L535},
    {"Transpose", 25, false, 1, 1, 1, 1, 1, L493, 1, L535},
    {"Trilu", 14, false, 1, 2, 1, 1, 2, L536, 1, L538},
    {"Unique", 11, false, 1, 1, 1, 4, 1, L336, 2, L539},
    {"Unique", 28, false, 1, 1, 1, 4, 1, L337, 2, L539},
    {"Unpack", 29, false, 2, 2, 1, 1, 2, L540, 4, L541},
    {"Unsqueeze", 1, false, 1, 1, 1, 1, 1, L485, 1, L542},
    {"Unsqueeze", 11, false, 1, 1, 1, 1, 1, L485, 1, L542},
    {"Unsqueeze", 13, false, 2, 2, 1, 1, 2, L543, 0, NULL},
    {"Unsqueeze", 21, false, 2, 2, 1, 1, 2, L544, 0, NULL},
    {"Unsqueeze", 23, false, 2, 2, 1, 1, 2, L545, 0, NULL},
    {"Unsqueeze", 24, false, 2, 2, 1, 1, 2, L546, 0, NULL},
    {"Unsqueeze", 25, false, 2, 2, 1, 1, 2, L547, 0, NULL},
    {"Upsample", 1, false, 1, 1, 1, 1, 1, L548, 3, L549},
    {"Upsample", 7, false, 1, 1, 1, 1, 1, L336, 2, L550},
    {"Upsample", 9, false, 2, 2, 1, 1, 2, L423, 1, L425},
    {"Upsample", 10, true, 2, 2, 1, 1, 2, L423, 1, L425},
    {"Where", 9, false, 3, 3, 1, 1, 3, L551, 0, NULL},
    {"Where", 16, false, 3, 3, 1, 1, 3, L552, 0, NULL},
    {"Xor", 1, false, 2, 2, 1, 1, 2, L16, 2, L10},
    {"Xor", 7, false, 2, 2, 1, 1, 2, L16, 0, NULL},
    {"ai.onnx.ml.ArrayFeatureExtractor", 1, false, 2, 2, 1, 1, 2, L553, 0, NULL},
    {"ai.onnx.ml.Binarizer", 1, false, 1, 1, 1, 1, 1, L554, 1, L556},
    {"ai.onnx.ml.CastMap", 1, false, 1, 1, 1, 1, 1, L557, 3, L561},
    {"ai.onnx.ml.CategoryMapper", 1, false, 1, 1, 1, 1, 1, L562, 4, L565},
    {"ai.onnx.ml.DictVectorizer", 1, false, 1, 1, 1, 1, 1, L557, 2, L566},
    {"ai.onnx.ml.FeatureVectorizer", 1, false, 1, INT_MAX, 1, 1, 1, L554, 1, L567},
    {"ai.onnx.ml.Imputer", 1, false, 1, 1, 1, 1, 1, L554, 4, L570},
    {"ai.onnx.ml.LabelEncoder", 1, false, 1, 1, 1, 1, 1, L562, 3, L571},
    {"ai.onnx.ml.LabelEncoder", 2, false, 1, 1, 1, 1, 1, L572, 9, L574},
    {"ai.onnx.ml.LabelEncoder", 4, false, 1, 1, 1, 1, 1, L575, 12, L576},
    {"ai.onnx.ml.LinearClassifier", 1, false, 1, 1, 2, 2, 1, L554, 6, L579},
    {"ai.onnx.ml.LinearRegressor", 1, false, 1, 1, 1, 1, 1, L554, 4, L581},
    {"ai.onnx.ml.Normalizer", 1, false, 1, 1, 1, 1, 1, L554, 1, L583},
    {"ai.onnx.ml.OneHotEncoder", 1, false, 1, 1, 1, 1, 1, L584, 3, L586},
    {"ai.onnx.ml.SVMClassifier", 1, false, 1, 1, 2, 2, 1, L554, 11, L588},
    {"ai.onnx.ml.SVMRegressor", 1, false, 1, 1, 1, 1, 1, L554, 8, L591},
    {"ai.onnx.ml.Scaler", 1, false, 1, 1, 1, 1, 1, L554, 2, L592},
    {"ai.onnx.ml.TreeEnsemble", 5, false, 1, 1, 1, 1, 1, L0, 16, L595},
    {"ai.onnx.ml.TreeEnsembleClassifier", 1, false, 1, 1, 2, 2, 1, L554, 17, L596},
    {"ai.onnx.ml.TreeEnsembleClassifier", 3, false, 1, 1, 2, 2, 1, L554, 21, L597},
    {"ai.onnx.ml.TreeEnsembleClassifier", 5, true, 1, 1, 2, 2, 1, L554, 21, L597},
    {"ai.onnx.ml.TreeEnsembleRegressor", 1, false, 1, 1, 1, 1, 1, L554, 17, L599},
    {"ai.onnx.ml.TreeEnsembleRegressor", 3, false, 1, 1, 1, 1, 1, L554, 21, L600},
    {"ai.onnx.ml.TreeEnsembleRegressor", 5, true, 1, 1, 1, 1, 1, L554, 21, L600},
    {"ai.onnx.ml.ZipMap", 1, false, 1, 1, 1, 1, 1, L93, 2, L601},
    {"ai.onnx.preview.FlexAttention", 1, false, 3, 3, 1, 1, 3, L602, 4, L603},
    {"ai.onnx.preview.training.Adagrad", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L604, 3, L608},
    {"ai.onnx.preview.training.Adam", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L604, 5, L612},
    {"ai.onnx.preview.training.Gradient", 1, false, 1, INT_MAX, 1, INT_MAX, 1, L613, 3, L614},
    {"ai.onnx.preview.training.Momentum", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L604, 4, L615},
};

const size_t SCHEMA_COUNT = COUNT_OF(SCHEMAS);
