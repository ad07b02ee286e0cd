/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit. */
#include "ir/schema.h"

#include <limits.h>

const int NEWEST_OPSET = 29;

static const SchemaInput L0[] = {{"X", 0xc02, 0, false}};
static const SchemaAttr L1[] = {{"consumed_inputs", 7, false, NULL}};
static const SchemaOutput L2[] = {{0xc02, 0, VALUE_TENSOR}};
static const SchemaInput L3[] = {{"X", 0x3cfe, 0, false}};
static const SchemaOutput L4[] = {{0x3cfe, 0, VALUE_TENSOR}};
static const SchemaInput L5[] = {{"X", 0x13cfe, 0, false}};
static const SchemaOutput L6[] = {{0x13cfe, 0, VALUE_TENSOR}};
static const SchemaInput L7[] = {{"input", 0xc02, 0, false}};
static const SchemaInput L8[] = {{"input", 0x10c02, 0, false}};
static const SchemaOutput L9[] = {{0x10c02, 0, VALUE_TENSOR}};
static const SchemaInput L10[] = {{"A", 0xc02, 0, false}, {"B", 0xc02, 0, false}};
static const Attr L11[] = {{.name = "broadcast", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L12[] = {{"axis", 2, false, NULL}, {"broadcast", 2, false, L11}, {"consumed_inputs", 7, false, NULL}};
static const SchemaInput L13[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}};
static const SchemaAttr L14[] = {{"axis", 2, false, NULL}, {"broadcast", 2, false, L11}};
static const SchemaOutput L15[] = {{0x3cc2, 0, VALUE_TENSOR}};
static const SchemaInput L16[] = {{"A", 0x13cc2, 0, false}, {"B", 0x13cc2, 0, false}};
static const SchemaOutput L17[] = {{0x13cc2, 0, VALUE_TENSOR}};
static const SchemaInput L18[] = {{"A", 0x13cfe, 0, false}, {"B", 0x13cfe, 0, false}};
static const SchemaInput L19[] = {{"theta", 0x10c02, 0, false}, {"size", 0x80, 1, false}};
static const Attr L20[] = {{.name = "align_corners", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L21[] = {{"align_corners", 2, false, L20}};
static const SchemaInput L22[] = {{"A", 0x200, 0, false}, {"B", 0x200, 0, false}};
static const SchemaOutput L23[] = {{0x200, -1, VALUE_TENSOR}};
static const SchemaInput L24[] = {{"data", 0x3cfe, 0, false}};
static const Attr L25[] = {{.name = "axis", .kind = ATTR_INT, .integer = 0}};
static const Attr L26[] = {{.name = "keepdims", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L27[] = {{"axis", 2, false, L25}, {"keepdims", 2, false, L26}};
static const SchemaOutput L28[] = {{0x80, -1, VALUE_TENSOR}};
static const Attr L29[] = {{.name = "select_last_index", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L30[] = {{"axis", 2, false, L25}, {"keepdims", 2, false, L26}, {"select_last_index", 2, false, L29}};
static const SchemaInput L31[] = {{"data", 0x13cfe, 0, false}};
static const SchemaInput L32[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 2, false}, {"attn_mask", 0x13efe, 3, true}, {"past_key", 0x10c02, 0, true}, {"past_value", 0x10c02, 2, true}};
static const Attr L33[] = {{.name = "is_causal", .kind = ATTR_INT, .integer = 0}};
static const Attr L34[] = {{.name = "qk_matmul_output_mode", .kind = ATTR_INT, .integer = 0}};
static const Attr L35[] = {{.name = "softcap", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L36[] = {{"is_causal", 2, false, L33}, {"kv_num_heads", 2, false, NULL}, {"q_num_heads", 2, false, NULL}, {"qk_matmul_output_mode", 2, false, L34}, {"scale", 1, false, NULL}, {"softcap", 1, false, L35}, {"softmax_precision", 2, false, NULL}};
static const SchemaOutput L37[] = {{0x10c02, 0, VALUE_TENSOR}, {0x10c02, 0, VALUE_TENSOR}, {0x10c02, 2, VALUE_TENSOR}, {0x10c02, 0, VALUE_TENSOR}};
static const SchemaInput L38[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 2, false}, {"attn_mask", 0x13efe, 3, true}, {"past_key", 0x10c02, 0, true}, {"past_value", 0x10c02, 2, true}, {"nonpad_kv_seqlen", 0x80, 6, true}};
static const Attr L39[] = {{.name = "left_window_size", .kind = ATTR_INT, .integer = -1}};
static const Attr L40[] = {{.name = "right_window_size", .kind = ATTR_INT, .integer = -1}};
static const SchemaAttr L41[] = {{"is_causal", 2, false, L33}, {"kv_num_heads", 2, false, NULL}, {"left_window_size", 2, false, L39}, {"q_num_heads", 2, false, NULL}, {"qk_matmul_output_mode", 2, false, L34}, {"right_window_size", 2, false, L40}, {"scale", 1, false, NULL}, {"softcap", 1, false, L35}, {"softmax_precision", 2, false, NULL}};
static const Attr L42[] = {{.name = "auto_pad", .kind = ATTR_STRING, .string = "NOTSET"}};
static const SchemaAttr L43[] = {{"auto_pad", 3, false, L42}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const Attr L44[] = {{.name = "count_include_pad", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L45[] = {{"auto_pad", 3, false, L42}, {"count_include_pad", 2, false, L44}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const Attr L46[] = {{.name = "ceil_mode", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L47[] = {{"auto_pad", 3, false, L42}, {"ceil_mode", 2, false, L46}, {"count_include_pad", 2, false, L44}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L48[] = {{"auto_pad", 3, false, L42}, {"ceil_mode", 2, false, L46}, {"count_include_pad", 2, false, L44}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L49[] = {{"X", 0x10c02, 0, false}};
static const SchemaInput L50[] = {{"X", 0xc02, 0, false}, {"scale", 0xc02, 0, false}, {"B", 0xc02, 0, false}, {"mean", 0xc02, 0, false}, {"var", 0xc02, 0, false}};
static const Attr L51[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-05F}};
static const Attr L52[] = {{.name = "is_test", .kind = ATTR_INT, .integer = 0}};
static const Attr L53[] = {{.name = "momentum", .kind = ATTR_FLOAT, .real = 0.9F}};
static const Attr L54[] = {{.name = "spatial", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L55[] = {{"consumed_inputs", 7, true, NULL}, {"epsilon", 1, false, L51}, {"is_test", 2, false, L52}, {"momentum", 1, false, L53}, {"spatial", 2, false, L54}};
static const SchemaOutput L56[] = {{0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}};
static const SchemaAttr L57[] = {{"epsilon", 1, false, L51}, {"is_test", 2, false, L52}, {"momentum", 1, false, L53}, {"spatial", 2, false, L54}};
static const SchemaAttr L58[] = {{"epsilon", 1, false, L51}, {"momentum", 1, false, L53}, {"spatial", 2, false, L54}};
static const SchemaAttr L59[] = {{"epsilon", 1, false, L51}, {"momentum", 1, false, L53}};
static const SchemaInput L60[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}, {"input_mean", 0x10c02, 3, false}, {"input_var", 0x10c02, 3, false}};
static const Attr L61[] = {{.name = "training_mode", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L62[] = {{"epsilon", 1, false, L51}, {"momentum", 1, false, L53}, {"training_mode", 2, false, L61}};
static const SchemaOutput L63[] = {{0x10c02, 0, VALUE_TENSOR}, {0x10c02, 3, VALUE_TENSOR}, {0x10c02, 3, VALUE_TENSOR}};
static const SchemaInput L64[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 1, false}, {"B", 0x10c02, 1, false}, {"input_mean", 0x10c02, 3, false}, {"input_var", 0x10c02, 3, false}};
static const SchemaAttr L65[] = {{"dtype", 2, false, NULL}, {"seed", 1, false, NULL}};
static const SchemaOutput L66[] = {{0x13efe, -1, VALUE_TENSOR}};
static const SchemaInput L67[] = {{"input", 0x7fffefe, 0, false}};
static const SchemaAttr L68[] = {{"to", 2, true, NULL}};
static const SchemaOutput L69[] = {{0x7fffefe, -1, VALUE_TENSOR}};
static const SchemaInput L70[] = {{"X", 0x3014, 0, false}, {"Y", 0x3014, 0, false}};
static const SchemaAttr L71[] = {{"direction", 3, true, NULL}};
static const SchemaOutput L72[] = {{0x3014, 0, VALUE_TENSOR}};
static const SchemaInput L73[] = {{"X", 0x30fc, 0, false}, {"Y", 0x30fc, 0, false}};
static const SchemaOutput L74[] = {{0x30fc, 0, VALUE_TENSOR}};
static const SchemaInput L75[] = {{"A", 0x30fc, 0, false}, {"B", 0x30fc, 0, false}};
static const SchemaInput L76[] = {{"X", 0x30fc, 0, false}};
static const SchemaInput L77[] = {{"size", 0xc0, 0, false}};
static const Attr L78[] = {{.name = "output_datatype", .kind = ATTR_INT, .integer = 1}};
static const Attr L79[] = {{.name = "periodic", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L80[] = {{"output_datatype", 2, false, L78}, {"periodic", 2, false, L79}};
static const SchemaOutput L81[] = {{0x13cfe, -1, VALUE_TENSOR}};
static const SchemaInput L82[] = {{"input", 0x3efe, 0, false}};
static const SchemaAttr L83[] = {{"to", 3, true, NULL}};
static const SchemaOutput L84[] = {{0x3efe, -1, VALUE_TENSOR}};
static const SchemaInput L85[] = {{"input", 0x3ffe, 0, false}};
static const SchemaOutput L86[] = {{0x3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L87[] = {{"input", 0x13ffe, 0, false}};
static const SchemaOutput L88[] = {{0x13ffe, -1, VALUE_TENSOR}};
static const SchemaInput L89[] = {{"input", 0x1f3ffe, 0, false}};
static const Attr L90[] = {{.name = "saturate", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L91[] = {{"saturate", 2, false, L90}, {"to", 2, true, NULL}};
static const SchemaOutput L92[] = {{0x1f3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L93[] = {{"input", 0x7f3ffe, 0, false}};
static const SchemaOutput L94[] = {{0x7f3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L95[] = {{"input", 0xff3ffe, 0, false}};
static const SchemaOutput L96[] = {{0xff3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L97[] = {{"input", 0x1ff3ffe, 0, false}};
static const Attr L98[] = {{.name = "round_mode", .kind = ATTR_STRING, .string = "up"}};
static const SchemaAttr L99[] = {{"round_mode", 3, false, L98}, {"saturate", 2, false, L90}, {"to", 2, true, NULL}};
static const SchemaOutput L100[] = {{0x1ff3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L101[] = {{"input", 0x7ff3ffe, 0, false}};
static const SchemaOutput L102[] = {{0x7ff3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L103[] = {{"input", 0x1fff3ffe, 0, false}};
static const SchemaOutput L104[] = {{0x1fff3ffe, -1, VALUE_TENSOR}};
static const SchemaInput L105[] = {{"input", 0x13ffe, 0, false}, {"target_type", 0x13ffe, 1, false}};
static const SchemaOutput L106[] = {{0x13ffe, 1, VALUE_TENSOR}};
static const SchemaInput L107[] = {{"input", 0x1f3ffe, 0, false}, {"target_type", 0x1f3ffe, 1, false}};
static const SchemaAttr L108[] = {{"saturate", 2, false, L90}};
static const SchemaOutput L109[] = {{0x1f3ffe, 1, VALUE_TENSOR}};
static const SchemaInput L110[] = {{"input", 0x7f3ffe, 0, false}, {"target_type", 0x7f3ffe, 1, false}};
static const SchemaOutput L111[] = {{0x7f3ffe, 1, VALUE_TENSOR}};
static const SchemaInput L112[] = {{"input", 0xff3ffe, 0, false}, {"target_type", 0xff3ffe, 1, false}};
static const SchemaOutput L113[] = {{0xff3ffe, 1, VALUE_TENSOR}};
static const SchemaInput L114[] = {{"input", 0x1ff3ffe, 0, false}, {"target_type", 0x1ff3ffe, 1, false}};
static const SchemaAttr L115[] = {{"round_mode", 3, false, L98}, {"saturate", 2, false, L90}};
static const SchemaOutput L116[] = {{0x1ff3ffe, 1, VALUE_TENSOR}};
static const SchemaInput L117[] = {{"input", 0x7ff3ffe, 0, false}, {"target_type", 0x7ff3ffe, 1, false}};
static const SchemaOutput L118[] = {{0x7ff3ffe, 1, VALUE_TENSOR}};
static const SchemaInput L119[] = {{"input", 0x10402, 0, false}, {"weight", 0x10402, 0, false}, {"bias", 0x10402, 0, true}, {"past_state", 0x10402, 0, true}};
static const Attr L120[] = {{.name = "activation", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L121[] = {{"activation", 3, false, L120}};
static const SchemaOutput L122[] = {{0x10402, 0, VALUE_TENSOR}, {0x10402, 0, VALUE_TENSOR}};
static const Attr L123[] = {{.name = "dilation", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L124[] = {{"activation", 3, false, L120}, {"dilation", 2, false, L123}};
static const SchemaInput L125[] = {{"X", 0x2, 0, false}};
static const Attr L126[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L127[] = {{"alpha", 1, false, L126}};
static const SchemaOutput L128[] = {{0x2, 0, VALUE_TENSOR}};
static const SchemaInput L129[] = {{"input_data", 0x1fffe, 0, false}, {"shape", 0xc0, 1, false}};
static const SchemaAttr L130[] = {{"axes", 7, false, NULL}};
static const SchemaOutput L131[] = {{0x1fffe, 0, VALUE_TENSOR}};
static const SchemaAttr L132[] = {{"consumed_inputs", 7, false, NULL}, {"max", 1, false, NULL}, {"min", 1, false, NULL}};
static const Attr L133[] = {{.name = "max", .kind = ATTR_FLOAT, .real = 3.4028235e+38F}};
static const Attr L134[] = {{.name = "min", .kind = ATTR_FLOAT, .real = -3.4028235e+38F}};
static const SchemaAttr L135[] = {{"max", 1, false, L133}, {"min", 1, false, L134}};
static const SchemaInput L136[] = {{"input", 0xc02, 0, false}, {"min", 0xc02, 0, true}, {"max", 0xc02, 0, true}};
static const SchemaInput L137[] = {{"input", 0x3cfe, 0, false}, {"min", 0x3cfe, 0, true}, {"max", 0x3cfe, 0, true}};
static const SchemaInput L138[] = {{"input", 0x13cfe, 0, false}, {"min", 0x13cfe, 0, true}, {"max", 0x13cfe, 0, true}};
static const SchemaInput L139[] = {{"input", 0x1fffe, 0, false}, {"image_shape", 0x80, 1, false}, {"block_shape", 0x80, 1, false}};
static const SchemaAttr L140[] = {{"dilations", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L141[] = {{"input", 0xfffe, 0, false}, {"condition", 0x200, 1, false}};
static const SchemaAttr L142[] = {{"axis", 2, false, NULL}};
static const SchemaOutput L143[] = {{0xfffe, 0, VALUE_TENSOR}};
static const SchemaInput L144[] = {{"input", 0x1fffe, 0, false}, {"condition", 0x200, 1, false}};
static const SchemaInput L145[] = {{"inputs", 0xc02, 0, false}};
static const SchemaInput L146[] = {{"inputs", 0xfffe, 0, false}};
static const SchemaAttr L147[] = {{"axis", 2, true, NULL}};
static const SchemaInput L148[] = {{"inputs", 0x1fffe, 0, false}};
static const SchemaInput L149[] = {{"input_sequence", 0x0, 0, false}};
static const Attr L150[] = {{.name = "new_axis", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L151[] = {{"axis", 2, true, NULL}, {"new_axis", 2, false, L150}};
static const SchemaOutput L152[] = {{0xfffe, -1, VALUE_TENSOR}};
static const SchemaAttr L153[] = {{"value", 4, true, NULL}};
static const SchemaOutput L154[] = {{0xc02, -1, VALUE_TENSOR}};
static const SchemaAttr L155[] = {{"sparse_value", 11, false, NULL}, {"value", 4, false, NULL}};
static const SchemaAttr L156[] = {{"sparse_value", 11, false, NULL}, {"value", 4, false, NULL}, {"value_float", 1, false, NULL}, {"value_floats", 6, false, NULL}, {"value_int", 2, false, NULL}, {"value_ints", 7, false, NULL}, {"value_string", 3, false, NULL}, {"value_strings", 8, false, NULL}};
static const SchemaOutput L157[] = {{0x1fffe, -1, VALUE_TENSOR}};
static const SchemaOutput L158[] = {{0x1ffffe, -1, VALUE_TENSOR}};
static const SchemaOutput L159[] = {{0x7ffffe, -1, VALUE_TENSOR}};
static const SchemaOutput L160[] = {{0xfffffe, -1, VALUE_TENSOR}};
static const SchemaOutput L161[] = {{0x1fffffe, -1, VALUE_TENSOR}};
static const SchemaOutput L162[] = {{0x7fffffe, -1, VALUE_TENSOR}};
static const SchemaInput L163[] = {{"input", 0x80, 0, false}};
static const SchemaAttr L164[] = {{"value", 4, false, NULL}};
static const SchemaOutput L165[] = {{0x1f3efe, -1, VALUE_TENSOR}};
static const SchemaOutput L166[] = {{0x7f3efe, -1, VALUE_TENSOR}};
static const SchemaOutput L167[] = {{0xff3efe, -1, VALUE_TENSOR}};
static const SchemaOutput L168[] = {{0x1ff3efe, -1, VALUE_TENSOR}};
static const SchemaOutput L169[] = {{0x7ff3efe, -1, VALUE_TENSOR}};
static const SchemaInput L170[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"B", 0xc02, 0, true}};
static const Attr L171[] = {{.name = "group", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L172[] = {{"auto_pad", 3, false, L42}, {"dilations", 7, false, NULL}, {"group", 2, false, L171}, {"kernel_shape", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L173[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}};
static const SchemaInput L174[] = {{"x", 0xc, 0, false}, {"w", 0xc, 1, false}, {"x_zero_point", 0xc, 0, true}, {"w_zero_point", 0xc, 1, true}};
static const SchemaOutput L175[] = {{0x40, -1, VALUE_TENSOR}};
static const SchemaAttr L176[] = {{"auto_pad", 3, false, L42}, {"dilations", 7, false, NULL}, {"group", 2, false, L171}, {"kernel_shape", 7, false, NULL}, {"output_padding", 7, false, NULL}, {"output_shape", 7, false, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L177[] = {{"x", 0x13cc2, 0, false}, {"axis", 0xc0, 1, false}};
static const Attr L178[] = {{.name = "exclusive", .kind = ATTR_INT, .integer = 0}};
static const Attr L179[] = {{.name = "reverse", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L180[] = {{"exclusive", 2, false, L178}, {"reverse", 2, false, L179}};
static const SchemaInput L181[] = {{"x", 0x38c2, 0, false}, {"axis", 0xc0, 1, false}};
static const SchemaOutput L182[] = {{0x38c2, 0, VALUE_TENSOR}};
static const SchemaInput L183[] = {{"input", 0x10c02, 0, false}, {"dft_length", 0xc0, 1, true}};
static const Attr L184[] = {{.name = "axis", .kind = ATTR_INT, .integer = 1}};
static const Attr L185[] = {{.name = "inverse", .kind = ATTR_INT, .integer = 0}};
static const Attr L186[] = {{.name = "onesided", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L187[] = {{"axis", 2, false, L184}, {"inverse", 2, false, L185}, {"onesided", 2, false, L186}};
static const SchemaInput L188[] = {{"input", 0x10c02, 0, false}, {"dft_length", 0xc0, 1, true}, {"axis", 0x80, 2, true}};
static const SchemaAttr L189[] = {{"inverse", 2, false, L185}, {"onesided", 2, false, L186}};
static const SchemaInput L190[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"offset", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"mask", 0xc02, 0, true}};
static const Attr L191[] = {{.name = "offset_group", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L192[] = {{"dilations", 7, false, NULL}, {"group", 2, false, L171}, {"kernel_shape", 7, false, NULL}, {"offset_group", 2, false, L191}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L193[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"offset", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"mask", 0x10c02, 0, true}};
static const SchemaInput L194[] = {{"input", 0xfffe, 0, false}};
static const SchemaAttr L195[] = {{"blocksize", 2, true, NULL}};
static const Attr L196[] = {{.name = "mode", .kind = ATTR_STRING, .string = "DCR"}};
static const SchemaAttr L197[] = {{"blocksize", 2, true, NULL}, {"mode", 3, false, L196}};
static const SchemaInput L198[] = {{"input", 0x1fffe, 0, false}};
static const SchemaInput L199[] = {{"x", 0x4c, 0, false}, {"x_scale", 0x2, 1, false}, {"x_zero_point", 0x4c, 0, true}};
static const SchemaOutput L200[] = {{0x2, 1, VALUE_TENSOR}};
static const SchemaAttr L201[] = {{"axis", 2, false, L184}};
static const SchemaInput L202[] = {{"x", 0x1e004c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0x1e004c, 0, true}};
static const SchemaOutput L203[] = {{0x10402, 1, VALUE_TENSOR}};
static const SchemaInput L204[] = {{"x", 0x7e007c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0x7e007c, 0, true}};
static const Attr L205[] = {{.name = "block_size", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L206[] = {{"axis", 2, false, L184}, {"block_size", 2, false, L205}};
static const SchemaInput L207[] = {{"x", 0xfe007c, 0, false}, {"x_scale", 0x10402, 1, false}, {"x_zero_point", 0xfe007c, 0, true}};
static const Attr L208[] = {{.name = "output_dtype", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L209[] = {{"axis", 2, false, L184}, {"block_size", 2, false, L205}, {"output_dtype", 2, false, L208}};
static const SchemaOutput L210[] = {{0x10402, -1, VALUE_TENSOR}};
static const SchemaInput L211[] = {{"x", 0xfe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0xfe007c, 0, true}};
static const SchemaInput L212[] = {{"x", 0x6fe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0x6fe007c, 0, true}};
static const SchemaInput L213[] = {{"x", 0x1efe007c, 0, false}, {"x_scale", 0x1010402, 1, false}, {"x_zero_point", 0x1efe007c, 0, true}};
static const SchemaInput L214[] = {{"x", 0x4, 0, false}};
static const Attr L215[] = {{.name = "output_dtype", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L216[] = {{"format", 3, true, NULL}, {"output_dtype", 2, false, L215}, {"shape", 7, true, NULL}};
static const SchemaOutput L217[] = {{0x10c02, -1, VALUE_TENSOR}};
static const SchemaInput L218[] = {{"data", 0xc02, 0, false}};
static const Attr L219[] = {{.name = "ratio", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L220[] = {{"consumed_inputs", 7, false, NULL}, {"is_test", 2, false, L52}, {"ratio", 1, false, L219}};
static const SchemaOutput L221[] = {{0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}};
static const SchemaAttr L222[] = {{"is_test", 2, false, L52}, {"ratio", 1, false, L219}};
static const SchemaAttr L223[] = {{"ratio", 1, false, L219}};
static const SchemaOutput L224[] = {{0xc02, 0, VALUE_TENSOR}, {0x200, -1, VALUE_TENSOR}};
static const SchemaInput L225[] = {{"data", 0xc02, 0, false}, {"ratio", 0xc02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaAttr L226[] = {{"seed", 2, false, NULL}};
static const SchemaOutput L227[] = {{0xc02, 0, VALUE_TENSOR}, {0x200, 2, VALUE_TENSOR}};
static const SchemaInput L228[] = {{"data", 0x10c02, 0, false}, {"ratio", 0xc02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaOutput L229[] = {{0x10c02, 0, VALUE_TENSOR}, {0x200, 2, VALUE_TENSOR}};
static const SchemaInput L230[] = {{"data", 0x1f0c02, 0, false}, {"ratio", 0x1f0c02, 1, true}, {"training_mode", 0x200, 2, true}};
static const SchemaOutput L231[] = {{0x1f0c02, 0, VALUE_TENSOR}, {0x200, 2, VALUE_TENSOR}};
static const SchemaInput L232[] = {{"x", 0x2, 0, false}};
static const SchemaOutput L233[] = {{0x4, -1, VALUE_TENSOR}, {0x2, -1, VALUE_TENSOR}, {0x4, -1, VALUE_TENSOR}};
static const SchemaInput L234[] = {{"Inputs", 0x3cfe, 0, false}};
static const SchemaAttr L235[] = {{"equation", 3, true, NULL}};
static const SchemaInput L236[] = {{"Inputs", 0x13cfe, 0, false}};
static const SchemaAttr L237[] = {{"alpha", 1, false, L126}, {"consumed_inputs", 7, false, NULL}};
static const SchemaInput L238[] = {{"A", 0x2c0, 0, false}, {"B", 0x2c0, 0, false}};
static const SchemaInput L239[] = {{"A", 0x3efe, 0, false}, {"B", 0x3efe, 0, false}};
static const SchemaInput L240[] = {{"A", 0x13efe, 0, false}, {"B", 0x13efe, 0, false}};
static const SchemaInput L241[] = {{"A", 0x13ffe, 0, false}, {"B", 0x13ffe, 0, false}};
static const SchemaInput L242[] = {{"input", 0x3cfe, 0, false}};
static const SchemaInput L243[] = {{"input", 0xfffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L244[] = {{"input", 0x1fffe, 0, false}, {"shape", 0x80, 1, false}};
static const Attr L245[] = {{.name = "k", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L246[] = {{"dtype", 2, false, NULL}, {"k", 2, false, L245}};
static const SchemaInput L247[] = {{"input", 0x13efe, 0, false}};
static const SchemaInput L248[] = {{"input", 0x7ffffe, 0, false}};
static const SchemaOutput L249[] = {{0x7ffffe, 0, VALUE_TENSOR}};
static const SchemaInput L250[] = {{"input", 0xfffffe, 0, false}};
static const SchemaOutput L251[] = {{0xfffffe, 0, VALUE_TENSOR}};
static const SchemaInput L252[] = {{"input", 0x1fffffe, 0, false}};
static const SchemaOutput L253[] = {{0x1fffffe, 0, VALUE_TENSOR}};
static const SchemaInput L254[] = {{"input", 0x7fffffe, 0, false}};
static const SchemaOutput L255[] = {{0x7fffffe, 0, VALUE_TENSOR}};
static const SchemaInput L256[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"R", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0xc02, 0, true}};
static const Attr L257[] = {{.name = "direction", .kind = ATTR_STRING, .string = "foward"}};
static const Attr L258[] = {{.name = "output_sequence", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L259[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L257}, {"hidden_size", 2, false, NULL}, {"output_sequence", 2, false, L258}};
static const Attr L260[] = {{.name = "direction", .kind = ATTR_STRING, .string = "forward"}};
static const Attr L261[] = {{.name = "linear_before_reset", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L262[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"linear_before_reset", 2, false, L261}, {"output_sequence", 2, false, L258}};
static const SchemaAttr L263[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"linear_before_reset", 2, false, L261}};
static const Attr L264[] = {{.name = "layout", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L265[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"layout", 2, false, L264}, {"linear_before_reset", 2, false, L261}};
static const SchemaInput L266[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"R", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0x10c02, 0, true}};
static const SchemaOutput L267[] = {{0x10c02, 0, VALUE_TENSOR}, {0x10c02, 0, VALUE_TENSOR}};
static const SchemaInput L268[] = {{"data", 0xfffe, 0, false}, {"indices", 0xc0, 1, false}};
static const SchemaAttr L269[] = {{"axis", 2, false, L25}};
static const SchemaInput L270[] = {{"data", 0x1fffe, 0, false}, {"indices", 0xc0, 1, false}};
static const SchemaInput L271[] = {{"data", 0xfffe, 0, false}, {"indices", 0x80, 1, false}};
static const Attr L272[] = {{.name = "batch_dims", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L273[] = {{"batch_dims", 2, false, L272}};
static const SchemaInput L274[] = {{"data", 0x1fffe, 0, false}, {"indices", 0x80, 1, false}};
static const SchemaInput L275[] = {{"A", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}};
static const Attr L276[] = {{.name = "approximate", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L277[] = {{"approximate", 3, false, L276}};
static const SchemaInput L278[] = {{"A", 0xc02, 0, false}, {"B", 0xc02, 0, false}, {"C", 0xc02, 0, false}};
static const Attr L279[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 1.0F}};
static const Attr L280[] = {{.name = "transA", .kind = ATTR_INT, .integer = 0}};
static const Attr L281[] = {{.name = "transB", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L282[] = {{"alpha", 1, false, L126}, {"beta", 1, false, L279}, {"broadcast", 2, false, L11}, {"transA", 2, false, L280}, {"transB", 2, false, L281}};
static const SchemaAttr L283[] = {{"alpha", 1, false, L126}, {"beta", 1, false, L279}, {"transA", 2, false, L280}, {"transB", 2, false, L281}};
static const SchemaInput L284[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}, {"C", 0x3cc2, 0, false}};
static const SchemaInput L285[] = {{"A", 0x3cc2, 0, false}, {"B", 0x3cc2, 0, false}, {"C", 0x3cc2, 0, true}};
static const SchemaInput L286[] = {{"A", 0x13cc2, 0, false}, {"B", 0x13cc2, 0, false}, {"C", 0x13cc2, 0, true}};
static const Attr L287[] = {{.name = "p", .kind = ATTR_FLOAT, .real = 2.0F}};
static const SchemaAttr L288[] = {{"p", 1, false, L287}};
static const Attr L289[] = {{.name = "p", .kind = ATTR_INT, .integer = 2}};
static const SchemaAttr L290[] = {{"p", 2, false, L289}};
static const SchemaInput L291[] = {{"A", 0x3cfe, 0, false}, {"B", 0x3cfe, 0, false}};
static const SchemaInput L292[] = {{"X", 0xfffe, 0, false}, {"grid", 0xc02, 1, false}};
static const Attr L293[] = {{.name = "mode", .kind = ATTR_STRING, .string = "bilinear"}};
static const Attr L294[] = {{.name = "padding_mode", .kind = ATTR_STRING, .string = "zeros"}};
static const SchemaAttr L295[] = {{"align_corners", 2, false, L20}, {"mode", 3, false, L293}, {"padding_mode", 3, false, L294}};
static const Attr L296[] = {{.name = "mode", .kind = ATTR_STRING, .string = "linear"}};
static const SchemaAttr L297[] = {{"align_corners", 2, false, L20}, {"mode", 3, false, L296}, {"padding_mode", 3, false, L294}};
static const SchemaInput L298[] = {{"X", 0x1fffe, 0, false}, {"grid", 0x10c02, 1, false}};
static const SchemaInput L299[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"bias", 0x10c02, 0, false}};
static const SchemaAttr L300[] = {{"epsilon", 1, false, L51}, {"num_groups", 2, true, NULL}};
static const Attr L301[] = {{.name = "stash_type", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L302[] = {{"epsilon", 1, false, L51}, {"num_groups", 2, true, NULL}, {"stash_type", 2, false, L301}};
static const SchemaInput L303[] = {{"input", 0x10c02, 0, false}, {"weights", 0x10c02, 0, false}, {"group_indices", 0xc0, 2, false}, {"bias", 0x10c02, 0, true}};
static const SchemaAttr L304[] = {{"transB", 2, false, L281}};
static const Attr L305[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.54F}};
static const Attr L306[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.46F}};
static const SchemaAttr L307[] = {{"alpha", 1, false, L305}, {"beta", 1, false, L306}, {"output_datatype", 2, false, L78}, {"periodic", 2, false, L79}};
static const Attr L308[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.2F}};
static const Attr L309[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L310[] = {{"alpha", 1, false, L308}, {"beta", 1, false, L309}, {"consumed_inputs", 7, false, NULL}};
static const SchemaAttr L311[] = {{"alpha", 1, false, L308}, {"beta", 1, false, L309}};
static const Attr L312[] = {{.name = "axis", .kind = ATTR_INT, .integer = -1}};
static const SchemaAttr L313[] = {{"axis", 2, false, L312}};
static const SchemaInput L314[] = {{"input", 0x1ffffe, 0, false}};
static const SchemaOutput L315[] = {{0x1ffffe, 0, VALUE_TENSOR}};
static const SchemaInput L316[] = {{"cond", 0x200, 0, false}};
static const SchemaAttr L317[] = {{"else_branch", 5, true, NULL}, {"then_branch", 5, true, NULL}};
static const SchemaInput L318[] = {{"encoded_stream", 0x4, 0, false}};
static const Attr L319[] = {{.name = "pixel_format", .kind = ATTR_STRING, .string = "RGB"}};
static const SchemaAttr L320[] = {{"pixel_format", 3, false, L319}};
static const SchemaOutput L321[] = {{0x4, -1, VALUE_TENSOR}};
static const SchemaInput L322[] = {{"input", 0xc02, 0, false}, {"scale", 0xc02, 0, false}, {"B", 0xc02, 0, false}};
static const SchemaAttr L323[] = {{"consumed_inputs", 7, false, NULL}, {"epsilon", 1, false, L51}};
static const SchemaAttr L324[] = {{"epsilon", 1, false, L51}};
static const SchemaInput L325[] = {{"input", 0x10c02, 0, false}, {"scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, false}};
static const SchemaInput L326[] = {{"X", 0x802, 0, false}};
static const Attr L327[] = {{.name = "detect_negative", .kind = ATTR_INT, .integer = 1}};
static const Attr L328[] = {{.name = "detect_positive", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L329[] = {{"detect_negative", 2, false, L327}, {"detect_positive", 2, false, L328}};
static const SchemaInput L330[] = {{"X", 0x1f0c02, 0, false}};
static const Attr L331[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.0001F}};
static const Attr L332[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.75F}};
static const Attr L333[] = {{.name = "bias", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L334[] = {{"alpha", 1, false, L331}, {"beta", 1, false, L332}, {"bias", 1, false, L333}, {"size", 2, true, NULL}};
static const SchemaInput L335[] = {{"X", 0xc02, 0, false}, {"W", 0xc02, 0, false}, {"R", 0xc02, 0, false}, {"B", 0xc02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0xc02, 0, true}, {"initial_c", 0xc02, 0, true}, {"P", 0xc02, 0, true}};
static const Attr L336[] = {{.name = "input_forget", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L337[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L336}, {"output_sequence", 2, false, L258}};
static const SchemaOutput L338[] = {{0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}, {0xc02, 0, VALUE_TENSOR}};
static const SchemaAttr L339[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L336}};
static const SchemaAttr L340[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, NULL}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"input_forget", 2, false, L336}, {"layout", 2, false, L264}};
static const SchemaInput L341[] = {{"X", 0x10c02, 0, false}, {"W", 0x10c02, 0, false}, {"R", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}, {"sequence_lens", 0x40, 4, true}, {"initial_h", 0x10c02, 0, true}, {"initial_c", 0x10c02, 0, true}, {"P", 0x10c02, 0, true}};
static const SchemaOutput L342[] = {{0x10c02, 0, VALUE_TENSOR}, {0x10c02, 0, VALUE_TENSOR}, {0x10c02, 0, VALUE_TENSOR}};
static const SchemaInput L343[] = {{"X", 0x10c02, 0, false}, {"Scale", 0x10c02, 0, false}, {"B", 0x10c02, 0, true}};
static const SchemaAttr L344[] = {{"axis", 2, false, L312}, {"epsilon", 1, false, L51}, {"stash_type", 2, false, L301}};
static const SchemaOutput L345[] = {{0x10c02, 0, VALUE_TENSOR}, {0x10002, -1, VALUE_TENSOR}, {0x10002, -1, VALUE_TENSOR}};
static const Attr L346[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.01F}};
static const SchemaAttr L347[] = {{"alpha", 1, false, L346}, {"consumed_inputs", 7, false, NULL}};
static const SchemaAttr L348[] = {{"alpha", 1, false, L346}};
static const SchemaInput L349[] = {{"query", 0x10402, 0, false}, {"key", 0x10402, 0, false}, {"value", 0x10402, 0, false}, {"past_state", 0x10402, 3, true}, {"decay", 0x10402, 0, true}, {"beta", 0x10402, 0, true}};
static const Attr L350[] = {{.name = "chunk_size", .kind = ATTR_INT, .integer = 64}};
static const Attr L351[] = {{.name = "scale", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L352[] = {{.name = "update_rule", .kind = ATTR_STRING, .string = "gated_delta"}};
static const SchemaAttr L353[] = {{"chunk_size", 2, false, L350}, {"kv_num_heads", 2, true, NULL}, {"q_num_heads", 2, true, NULL}, {"scale", 1, false, L351}, {"update_rule", 3, false, L352}};
static const SchemaOutput L354[] = {{0x10402, 0, VALUE_TENSOR}, {0x10402, 3, VALUE_TENSOR}};
static const Attr L355[] = {{.name = "v_num_heads", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L356[] = {{"chunk_size", 2, false, L350}, {"kv_num_heads", 2, true, NULL}, {"q_num_heads", 2, true, NULL}, {"scale", 1, false, L351}, {"update_rule", 3, false, L352}, {"v_num_heads", 2, false, L355}};
static const SchemaOutput L357[] = {{0x10402, 0, VALUE_TENSOR}, {0x10402, 3, VALUE_TENSOR}, {0x10402, 3, VALUE_TENSOR}};
static const SchemaInput L358[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0xfffe, -1, false}};
static const SchemaAttr L359[] = {{"body", 5, true, NULL}};
static const SchemaInput L360[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1fffe, -1, false}};
static const SchemaInput L361[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1ffffe, -1, false}};
static const SchemaInput L362[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x7ffffe, -1, false}};
static const SchemaInput L363[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0xfffffe, -1, false}};
static const SchemaInput L364[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x1fffffe, -1, false}};
static const SchemaInput L365[] = {{"M", 0x80, 0, true}, {"cond", 0x200, 1, true}, {"v_initial", 0x7fffffe, -1, false}};
static const SchemaAttr L366[] = {{"axis", 2, false, L312}, {"p", 2, false, L289}};
static const SchemaAttr L367[] = {{"auto_pad", 3, false, L42}, {"kernel_shape", 7, false, NULL}, {"p", 1, false, L287}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L368[] = {{"auto_pad", 3, false, L42}, {"kernel_shape", 7, true, NULL}, {"p", 2, false, L289}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaAttr L369[] = {{"auto_pad", 3, false, L42}, {"ceil_mode", 2, false, L46}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"p", 2, false, L289}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L370[] = {{"A", 0xc, 0, false}, {"B", 0xc, 1, false}, {"a_zero_point", 0xc, 0, true}, {"b_zero_point", 0xc, 1, true}};
static const SchemaInput L371[] = {{"data_0", 0xc02, 0, false}};
static const SchemaInput L372[] = {{"data_0", 0x3cfe, 0, false}};
static const SchemaInput L373[] = {{"data_0", 0x13cfe, 0, false}};
static const Attr L374[] = {{.name = "storage_order", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L375[] = {{"auto_pad", 3, false, L42}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"storage_order", 2, false, L374}, {"strides", 7, false, NULL}};
static const SchemaOutput L376[] = {{0xc02, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaAttr L377[] = {{"auto_pad", 3, false, L42}, {"ceil_mode", 2, false, L46}, {"dilations", 7, false, NULL}, {"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"storage_order", 2, false, L374}, {"strides", 7, false, NULL}};
static const SchemaInput L378[] = {{"X", 0xc0e, 0, false}};
static const SchemaOutput L379[] = {{0xc0e, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaInput L380[] = {{"X", 0x10c0e, 0, false}};
static const SchemaOutput L381[] = {{0x10c0e, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaInput L382[] = {{"X", 0xc02, 0, false}, {"rois", 0xc02, 0, false}};
static const Attr L383[] = {{.name = "spatial_scale", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L384[] = {{"pooled_shape", 7, true, NULL}, {"spatial_scale", 1, false, L383}};
static const SchemaInput L385[] = {{"X", 0x10c02, 0, false}, {"rois", 0x10c02, 0, false}};
static const SchemaInput L386[] = {{"X", 0xc02, 0, false}, {"I", 0x80, 1, false}, {"output_shape", 0x80, 1, true}};
static const SchemaAttr L387[] = {{"kernel_shape", 7, true, NULL}, {"pads", 7, false, NULL}, {"strides", 7, false, NULL}};
static const SchemaInput L388[] = {{"X", 0x10c02, 0, false}, {"I", 0x80, 1, false}, {"output_shape", 0x80, 1, true}};
static const SchemaInput L389[] = {{"data_0", 0x10c02, 0, false}};
static const int64_t L390[] = {0, 2, 3};
static const Attr L391[] = {{.name = "axes", .kind = ATTR_INTS, .count = 3, .ints = L390}};
static const SchemaAttr L392[] = {{"axes", 7, false, L391}};
static const Attr L393[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-09F}};
static const SchemaAttr L394[] = {{"axes", 7, false, L391}, {"epsilon", 1, false, L393}};
static const SchemaInput L395[] = {{"num_mel_bins", 0xc0, 0, false}, {"dft_length", 0xc0, 0, false}, {"sample_rate", 0xc0, 0, false}, {"lower_edge_hertz", 0x10c02, 3, false}, {"upper_edge_hertz", 0x10c02, 3, false}};
static const SchemaAttr L396[] = {{"output_datatype", 2, false, L78}};
static const Attr L397[] = {{.name = "fmod", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L398[] = {{"fmod", 2, false, L397}};
static const Attr L399[] = {{.name = "dtype", .kind = ATTR_INT, .integer = 6}};
static const Attr L400[] = {{.name = "sample_size", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L401[] = {{"dtype", 2, false, L399}, {"sample_size", 2, false, L400}, {"seed", 1, false, NULL}};
static const SchemaOutput L402[] = {{0xc0, -1, VALUE_TENSOR}};
static const SchemaInput L403[] = {{"X", 0xcea, 0, false}};
static const SchemaOutput L404[] = {{0xcea, 0, VALUE_TENSOR}};
static const SchemaInput L405[] = {{"X", 0x10cea, 0, false}};
static const SchemaOutput L406[] = {{0x10cea, 0, VALUE_TENSOR}};
static const SchemaInput L407[] = {{"input", 0xc02, 0, false}, {"target", 0xc0, 1, false}, {"weight", 0xc02, 0, true}};
static const Attr L408[] = {{.name = "reduction", .kind = ATTR_STRING, .string = "mean"}};
static const SchemaAttr L409[] = {{"ignore_index", 2, false, NULL}, {"reduction", 3, false, L408}};
static const SchemaInput L410[] = {{"input", 0x10c02, 0, false}, {"target", 0xc0, 1, false}, {"weight", 0x10c02, 0, true}};
static const SchemaInput L411[] = {{"boxes", 0x2, 0, false}, {"scores", 0x2, 0, false}, {"max_output_boxes_per_class", 0x80, 2, true}, {"iou_threshold", 0x2, 0, true}, {"score_threshold", 0x2, 0, true}};
static const Attr L412[] = {{.name = "center_point_box", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L413[] = {{"center_point_box", 2, false, L412}};
static const SchemaOutput L414[] = {{0x80, 2, VALUE_TENSOR}};
static const SchemaInput L415[] = {{"X", 0xfffe, 0, false}};
static const SchemaInput L416[] = {{"X", 0x1fffe, 0, false}};
static const SchemaInput L417[] = {{"X", 0x200, 0, false}};
static const SchemaOutput L418[] = {{0x200, 0, VALUE_TENSOR}};
static const SchemaInput L419[] = {{"indices", 0x3cfe, 0, false}, {"depth", 0x3cfe, 1, false}, {"values", 0xfffe, 2, false}};
static const SchemaOutput L420[] = {{0xfffe, 2, VALUE_TENSOR}};
static const SchemaInput L421[] = {{"indices", 0x3cfe, 0, false}, {"depth", 0x3cfe, 1, false}, {"values", 0x1fffe, 2, false}};
static const SchemaOutput L422[] = {{0x1fffe, 2, VALUE_TENSOR}};
static const SchemaInput L423[] = {{"input", 0xfffe, 0, true}};
static const SchemaAttr L424[] = {{"type", 13, false, NULL}};
static const SchemaOutput L425[] = {{0x0, -1, VALUE_OPTIONAL}};
static const SchemaInput L426[] = {{"input", 0x1ffffffe, 0, true}};
static const SchemaInput L427[] = {{"input", 0x0, 0, false}};
static const SchemaInput L428[] = {{"input", 0x1ffffffe, 0, false}};
static const SchemaOutput L429[] = {{0x1ffffffe, -1, VALUE_TENSOR}};
static const SchemaInput L430[] = {{"X", 0xc02, 0, false}, {"slope", 0xc02, 0, false}};
static const SchemaInput L431[] = {{"X", 0x3cc2, 0, false}, {"slope", 0x3cc2, 0, false}};
static const SchemaInput L432[] = {{"X", 0x13cc2, 0, false}, {"slope", 0x13cc2, 0, false}};
static const SchemaInput L433[] = {{"X", 0x4, 0, false}};
static const Attr L434[] = {{.name = "output_type", .kind = ATTR_INT, .integer = 2}};
static const SchemaAttr L435[] = {{"axis", 2, false, L312}, {"bits", 2, false, NULL}, {"group_size", 2, false, NULL}, {"output_type", 2, false, L434}, {"radix", 2, false, NULL}};
static const SchemaOutput L436[] = {{0x1004, -1, VALUE_TENSOR}};
static const Attr L437[] = {{.name = "mode", .kind = ATTR_STRING, .string = "constant"}};
static const Attr L438[] = {{.name = "value", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L439[] = {{"mode", 3, false, L437}, {"paddings", 7, true, NULL}, {"value", 1, false, L438}};
static const SchemaAttr L440[] = {{"mode", 3, false, L437}, {"pads", 7, true, NULL}, {"value", 1, false, L438}};
static const SchemaInput L441[] = {{"data", 0x3cfe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x3cfe, 0, true}};
static const SchemaAttr L442[] = {{"mode", 3, false, L437}};
static const SchemaInput L443[] = {{"data", 0x1fffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffe, 0, true}};
static const SchemaInput L444[] = {{"data", 0x1fffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L445[] = {{"data", 0x7ffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x7ffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L446[] = {{"data", 0xfffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0xfffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L447[] = {{"data", 0x1fffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x1fffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L448[] = {{"data", 0x7fffffe, 0, false}, {"pads", 0x80, 1, false}, {"constant_value", 0x7fffffe, 0, true}, {"axes", 0xc0, 3, true}};
static const SchemaInput L449[] = {{"X", 0xc02, 0, false}, {"Y", 0xc02, 0, false}};
static const SchemaInput L450[] = {{"X", 0xcc2, 0, false}, {"Y", 0x3cfe, 1, false}};
static const SchemaOutput L451[] = {{0xcc2, 0, VALUE_TENSOR}};
static const SchemaInput L452[] = {{"X", 0x10cc2, 0, false}, {"Y", 0x3cfe, 1, false}};
static const SchemaOutput L453[] = {{0x10cc2, 0, VALUE_TENSOR}};
static const SchemaInput L454[] = {{"X", 0x10cc2, 0, false}, {"Y", 0x13cfe, 1, false}};
static const SchemaInput L455[] = {{"x", 0xc, 0, false}, {"x_scale", 0x2, 1, false}, {"x_zero_point", 0xc, 0, false}, {"w", 0xc, 3, false}, {"w_scale", 0x2, 1, false}, {"w_zero_point", 0xc, 3, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 7, false}, {"B", 0x40, 8, true}};
static const SchemaOutput L456[] = {{0xc, 7, VALUE_TENSOR}};
static const SchemaInput L457[] = {{"a", 0xc, 0, false}, {"a_scale", 0x2, 1, false}, {"a_zero_point", 0xc, 0, false}, {"b", 0xc, 3, false}, {"b_scale", 0x2, 1, false}, {"b_zero_point", 0xc, 3, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 7, false}};
static const SchemaInput L458[] = {{"a", 0x1e000c, 0, false}, {"a_scale", 0x10402, 1, false}, {"a_zero_point", 0x1e000c, 0, false}, {"b", 0x1e000c, 3, false}, {"b_scale", 0x10402, 1, false}, {"b_zero_point", 0x1e000c, 3, false}, {"y_scale", 0x10402, 1, false}, {"y_zero_point", 0x1e000c, 7, false}};
static const SchemaOutput L459[] = {{0x1e000c, 7, VALUE_TENSOR}};
static const SchemaInput L460[] = {{"x", 0x42, 0, false}, {"y_scale", 0x2, 1, false}, {"y_zero_point", 0xc, 2, true}};
static const SchemaOutput L461[] = {{0xc, 2, VALUE_TENSOR}};
static const SchemaInput L462[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 0, false}, {"y_zero_point", 0x1e000c, 2, true}};
static const SchemaAttr L463[] = {{"axis", 2, false, L184}, {"saturate", 2, false, L90}};
static const SchemaOutput L464[] = {{0x1e000c, 2, VALUE_TENSOR}};
static const SchemaInput L465[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 0, false}, {"y_zero_point", 0x7e003c, 2, true}};
static const SchemaAttr L466[] = {{"axis", 2, false, L184}, {"block_size", 2, false, L205}, {"output_dtype", 2, false, L208}, {"saturate", 2, false, L90}};
static const SchemaOutput L467[] = {{0x7e003c, 2, VALUE_TENSOR}};
static const SchemaInput L468[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x10442, 1, false}, {"y_zero_point", 0xfe003c, 2, true}};
static const Attr L469[] = {{.name = "precision", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L470[] = {{"axis", 2, false, L184}, {"block_size", 2, false, L205}, {"output_dtype", 2, false, L208}, {"precision", 2, false, L469}, {"saturate", 2, false, L90}};
static const SchemaOutput L471[] = {{0xfe003c, 2, VALUE_TENSOR}};
static const SchemaInput L472[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0xfe003c, 2, true}};
static const SchemaInput L473[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0x6fe003c, 2, true}};
static const SchemaOutput L474[] = {{0x6fe003c, 2, VALUE_TENSOR}};
static const SchemaInput L475[] = {{"x", 0x10442, 0, false}, {"y_scale", 0x1010442, 1, false}, {"y_zero_point", 0x1efe003c, 2, true}};
static const SchemaOutput L476[] = {{0x1efe003c, 2, VALUE_TENSOR}};
static const SchemaInput L477[] = {{"X", 0x10c02, 0, false}, {"scale", 0x10c02, 1, false}};
static const SchemaOutput L478[] = {{0x10c02, 1, VALUE_TENSOR}};
static const char *const L479[] = {"Tanh", "Tanh"};
static const Attr L480[] = {{.name = "activations", .kind = ATTR_STRINGS, .count = 2, .strings = L479}};
static const SchemaAttr L481[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L480}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"output_sequence", 2, false, L258}};
static const SchemaAttr L482[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L480}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}};
static const SchemaAttr L483[] = {{"activation_alpha", 6, false, NULL}, {"activation_beta", 6, false, NULL}, {"activations", 8, false, L480}, {"clip", 1, false, NULL}, {"direction", 3, false, L260}, {"hidden_size", 2, false, NULL}, {"layout", 2, false, L264}};
static const Attr L484[] = {{.name = "dtype", .kind = ATTR_INT, .integer = 1}};
static const Attr L485[] = {{.name = "mean", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L486[] = {{.name = "scale", .kind = ATTR_FLOAT, .real = 1.0F}};
static const SchemaAttr L487[] = {{"dtype", 2, false, L484}, {"mean", 1, false, L485}, {"scale", 1, false, L486}, {"seed", 1, false, NULL}, {"shape", 7, true, NULL}};
static const SchemaAttr L488[] = {{"dtype", 2, false, NULL}, {"mean", 1, false, L485}, {"scale", 1, false, L486}, {"seed", 1, false, NULL}};
static const Attr L489[] = {{.name = "high", .kind = ATTR_FLOAT, .real = 1.0F}};
static const Attr L490[] = {{.name = "low", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L491[] = {{"dtype", 2, false, L484}, {"high", 1, false, L489}, {"low", 1, false, L490}, {"seed", 1, false, NULL}, {"shape", 7, true, NULL}};
static const SchemaAttr L492[] = {{"dtype", 2, false, NULL}, {"high", 1, false, L489}, {"low", 1, false, L490}, {"seed", 1, false, NULL}};
static const SchemaInput L493[] = {{"start", 0x8e2, 0, false}, {"limit", 0x8e2, 0, false}, {"delta", 0x8e2, 0, false}};
static const SchemaOutput L494[] = {{0x8e2, 0, VALUE_TENSOR}};
static const SchemaInput L495[] = {{"start", 0x10ce2, 0, false}, {"limit", 0x10ce2, 0, false}, {"delta", 0x10ce2, 0, false}};
static const SchemaAttr L496[] = {{"stash_type", 2, false, L301}};
static const SchemaOutput L497[] = {{0x10ce2, 0, VALUE_TENSOR}};
static const SchemaInput L498[] = {{"data", 0x3cc2, 0, false}};
static const SchemaAttr L499[] = {{"axes", 7, false, NULL}, {"keepdims", 2, false, L26}};
static const SchemaInput L500[] = {{"data", 0x13cc2, 0, false}};
static const SchemaInput L501[] = {{"data", 0x13cc2, 0, false}, {"axes", 0x80, 1, true}};
static const Attr L502[] = {{.name = "noop_with_empty_axes", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L503[] = {{"keepdims", 2, false, L26}, {"noop_with_empty_axes", 2, false, L502}};
static const SchemaInput L504[] = {{"data", 0x10c02, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L505[] = {{"data", 0x3cce, 0, false}};
static const SchemaOutput L506[] = {{0x3cce, 0, VALUE_TENSOR}};
static const SchemaInput L507[] = {{"data", 0x13cce, 0, false}};
static const SchemaOutput L508[] = {{0x13cce, 0, VALUE_TENSOR}};
static const SchemaInput L509[] = {{"data", 0x13cce, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L510[] = {{"data", 0x13ece, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaOutput L511[] = {{0x13ece, 0, VALUE_TENSOR}};
static const SchemaInput L512[] = {{"X", 0x100, 0, false}};
static const SchemaAttr L513[] = {{"pattern", 3, false, NULL}};
static const SchemaAttr L514[] = {{"consumed_inputs", 7, false, NULL}, {"shape", 7, false, NULL}};
static const SchemaInput L515[] = {{"data", 0xfffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L516[] = {{"data", 0x1fffe, 0, false}, {"shape", 0x80, 1, false}};
static const Attr L517[] = {{.name = "allowzero", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L518[] = {{"allowzero", 2, false, L517}};
static const SchemaInput L519[] = {{"data", 0x1ffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L520[] = {{"data", 0x7ffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L521[] = {{"data", 0xfffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L522[] = {{"data", 0x1fffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L523[] = {{"data", 0x7fffffe, 0, false}, {"shape", 0x80, 1, false}};
static const SchemaInput L524[] = {{"X", 0xfffe, 0, false}, {"scales", 0x2, 1, false}};
static const Attr L525[] = {{.name = "mode", .kind = ATTR_STRING, .string = "nearest"}};
static const SchemaAttr L526[] = {{"mode", 3, false, L525}};
static const SchemaInput L527[] = {{"X", 0xfffe, 0, false}, {"roi", 0xc02, 1, false}, {"scales", 0x2, 2, false}, {"sizes", 0x80, 3, true}};
static const Attr L528[] = {{.name = "coordinate_transformation_mode", .kind = ATTR_STRING, .string = "half_pixel"}};
static const Attr L529[] = {{.name = "cubic_coeff_a", .kind = ATTR_FLOAT, .real = -0.75F}};
static const Attr L530[] = {{.name = "exclude_outside", .kind = ATTR_INT, .integer = 0}};
static const Attr L531[] = {{.name = "extrapolation_value", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L532[] = {{.name = "nearest_mode", .kind = ATTR_STRING, .string = "round_prefer_floor"}};
static const SchemaAttr L533[] = {{"coordinate_transformation_mode", 3, false, L528}, {"cubic_coeff_a", 1, false, L529}, {"exclude_outside", 2, false, L530}, {"extrapolation_value", 1, false, L531}, {"mode", 3, false, L525}, {"nearest_mode", 3, false, L532}};
static const SchemaInput L534[] = {{"X", 0x1fffe, 0, false}, {"roi", 0xc02, 1, true}, {"scales", 0x2, 2, true}, {"sizes", 0x80, 3, true}};
static const Attr L535[] = {{.name = "antialias", .kind = ATTR_INT, .integer = 0}};
static const Attr L536[] = {{.name = "keep_aspect_ratio_policy", .kind = ATTR_STRING, .string = "stretch"}};
static const SchemaAttr L537[] = {{"antialias", 2, false, L535}, {"axes", 7, false, NULL}, {"coordinate_transformation_mode", 3, false, L528}, {"cubic_coeff_a", 1, false, L529}, {"exclude_outside", 2, false, L530}, {"extrapolation_value", 1, false, L531}, {"keep_aspect_ratio_policy", 3, false, L536}, {"mode", 3, false, L525}, {"nearest_mode", 3, false, L532}};
static const SchemaInput L538[] = {{"input", 0xfffe, 0, false}, {"sequence_lens", 0x80, 1, false}};
static const Attr L539[] = {{.name = "batch_axis", .kind = ATTR_INT, .integer = 1}};
static const Attr L540[] = {{.name = "time_axis", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L541[] = {{"batch_axis", 2, false, L539}, {"time_axis", 2, false, L540}};
static const SchemaInput L542[] = {{"input", 0x1fffe, 0, false}, {"sequence_lens", 0x80, 1, false}};
static const SchemaInput L543[] = {{"X", 0xc02, 0, false}, {"rois", 0xc02, 0, false}, {"batch_indices", 0x80, 2, false}};
static const Attr L544[] = {{.name = "mode", .kind = ATTR_STRING, .string = "avg"}};
static const Attr L545[] = {{.name = "output_height", .kind = ATTR_INT, .integer = 1}};
static const Attr L546[] = {{.name = "output_width", .kind = ATTR_INT, .integer = 1}};
static const Attr L547[] = {{.name = "sampling_ratio", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L548[] = {{"mode", 3, false, L544}, {"output_height", 2, false, L545}, {"output_width", 2, false, L546}, {"sampling_ratio", 2, false, L547}, {"spatial_scale", 1, false, L383}};
static const SchemaAttr L549[] = {{"coordinate_transformation_mode", 3, false, L528}, {"mode", 3, false, L544}, {"output_height", 2, false, L545}, {"output_width", 2, false, L546}, {"sampling_ratio", 2, false, L547}, {"spatial_scale", 1, false, L383}};
static const SchemaInput L550[] = {{"X", 0x10c02, 0, false}, {"rois", 0x10c02, 0, false}, {"batch_indices", 0x80, 2, false}};
static const SchemaInput L551[] = {{"X", 0x10402, 0, false}, {"cos_cache", 0x10402, 0, false}, {"sin_cache", 0x10402, 0, false}, {"position_ids", 0x80, 3, true}};
static const Attr L552[] = {{.name = "interleaved", .kind = ATTR_INT, .integer = 0}};
static const Attr L553[] = {{.name = "rotary_embedding_dim", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L554[] = {{"interleaved", 2, false, L552}, {"num_heads", 2, false, NULL}, {"rotary_embedding_dim", 2, false, L553}};
static const SchemaOutput L555[] = {{0x10402, 0, VALUE_TENSOR}};
static const SchemaInput L556[] = {{"signal", 0x10c02, 0, false}, {"frame_step", 0xc0, 1, false}, {"window", 0x10c02, 0, true}, {"frame_length", 0xc0, 1, true}};
static const Attr L557[] = {{.name = "onesided", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L558[] = {{"onesided", 2, false, L557}};
static const SchemaInput L559[] = {{"sequence_lens", 0x80, 0, true}, {"initial_state_and_scan_inputs", 0xfffe, -1, false}};
static const SchemaAttr L560[] = {{"body", 5, true, NULL}, {"directions", 7, false, NULL}, {"num_scan_inputs", 2, true, NULL}};
static const SchemaInput L561[] = {{"initial_state_and_scan_inputs", 0xfffe, -1, false}};
static const SchemaAttr L562[] = {{"body", 5, true, NULL}, {"num_scan_inputs", 2, true, NULL}, {"scan_input_axes", 7, false, NULL}, {"scan_input_directions", 7, false, NULL}, {"scan_output_axes", 7, false, NULL}, {"scan_output_directions", 7, false, NULL}};
static const SchemaInput L563[] = {{"initial_state_and_scan_inputs", 0x1fffe, -1, false}};
static const SchemaInput L564[] = {{"initial_state_and_scan_inputs", 0x1ffffe, -1, false}};
static const SchemaInput L565[] = {{"initial_state_and_scan_inputs", 0x7ffffe, -1, false}};
static const SchemaInput L566[] = {{"initial_state_and_scan_inputs", 0xfffffe, -1, false}};
static const SchemaInput L567[] = {{"initial_state_and_scan_inputs", 0x1fffffe, -1, false}};
static const SchemaInput L568[] = {{"initial_state_and_scan_inputs", 0x7fffffe, -1, false}};
static const SchemaInput L569[] = {{"data", 0xfffe, 0, false}, {"indices", 0xc0, 1, false}, {"updates", 0xfffe, 0, false}};
static const SchemaInput L570[] = {{"data", 0x1fffe, 0, false}, {"indices", 0xc0, 1, false}, {"updates", 0x1fffe, 0, false}};
static const Attr L571[] = {{.name = "reduction", .kind = ATTR_STRING, .string = "none"}};
static const SchemaAttr L572[] = {{"axis", 2, false, L25}, {"reduction", 3, false, L571}};
static const SchemaInput L573[] = {{"data", 0xfffe, 0, false}, {"indices", 0x80, 1, false}, {"updates", 0xfffe, 0, false}};
static const SchemaInput L574[] = {{"data", 0x1fffe, 0, false}, {"indices", 0x80, 1, false}, {"updates", 0x1fffe, 0, false}};
static const SchemaAttr L575[] = {{"reduction", 3, false, L571}};
static const Attr L576[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.6732F}};
static const Attr L577[] = {{.name = "gamma", .kind = ATTR_FLOAT, .real = 1.0507F}};
static const SchemaAttr L578[] = {{"alpha", 1, false, L576}, {"consumed_inputs", 7, false, NULL}, {"gamma", 1, false, L577}};
static const Attr L579[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 1.6732632F}};
static const Attr L580[] = {{.name = "gamma", .kind = ATTR_FLOAT, .real = 1.050701F}};
static const SchemaAttr L581[] = {{"alpha", 1, false, L579}, {"gamma", 1, false, L580}};
static const SchemaInput L582[] = {{"input_sequence", 0x0, 0, false}, {"position", 0xc0, 1, false}};
static const SchemaOutput L583[] = {{0x0, -1, VALUE_SEQUENCE}};
static const SchemaAttr L584[] = {{"dtype", 2, false, NULL}};
static const SchemaInput L585[] = {{"input_sequence", 0x0, 0, false}, {"position", 0xc0, 1, true}};
static const SchemaOutput L586[] = {{0x0, 0, VALUE_SEQUENCE}};
static const SchemaInput L587[] = {{"input_sequence", 0x0, 0, false}, {"tensor", 0xfffe, 1, false}, {"position", 0xc0, 2, true}};
static const SchemaInput L588[] = {{"input_sequence", 0x0, 0, false}, {"additional_inputs", 0xfffe, -1, false}};
static const SchemaInput L589[] = {{"data", 0xfffe, 0, false}};
static const SchemaInput L590[] = {{"data", 0x1fffe, 0, false}};
static const Attr L591[] = {{.name = "start", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L592[] = {{"end", 2, false, NULL}, {"start", 2, false, L591}};
static const SchemaInput L593[] = {{"data", 0x1ffffe, 0, false}};
static const SchemaInput L594[] = {{"data", 0x7ffffe, 0, false}};
static const SchemaInput L595[] = {{"data", 0xfffffe, 0, false}};
static const SchemaInput L596[] = {{"data", 0x1fffffe, 0, false}};
static const SchemaInput L597[] = {{"data", 0x7fffffe, 0, false}};
static const Attr L598[] = {{.name = "bias", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L599[] = {{.name = "lambd", .kind = ATTR_FLOAT, .real = 0.5F}};
static const SchemaAttr L600[] = {{"bias", 1, false, L598}, {"lambd", 1, false, L599}};
static const SchemaInput L601[] = {{"input", 0x13cfe, 0, false}};
static const SchemaAttr L602[] = {{"axes", 7, false, NULL}, {"ends", 7, true, NULL}, {"starts", 7, true, NULL}};
static const SchemaInput L603[] = {{"data", 0xfffe, 0, false}, {"starts", 0xc0, 1, false}, {"ends", 0xc0, 1, false}, {"axes", 0xc0, 1, true}, {"steps", 0xc0, 1, true}};
static const SchemaInput L604[] = {{"data", 0x1fffe, 0, false}, {"starts", 0xc0, 1, false}, {"ends", 0xc0, 1, false}, {"axes", 0xc0, 1, true}, {"steps", 0xc0, 1, true}};
static const SchemaInput L605[] = {{"scores", 0xc02, 0, false}, {"labels", 0xc0, 1, false}, {"weights", 0xc02, 0, true}};
static const SchemaInput L606[] = {{"scores", 0x10c02, 0, false}, {"labels", 0xc0, 1, false}, {"weights", 0x10c02, 0, true}};
static const SchemaInput L607[] = {{"input", 0xc02, 0, false}, {"split", 0xc02, 0, true}};
static const SchemaAttr L608[] = {{"axis", 2, false, NULL}, {"split", 7, false, NULL}};
static const SchemaAttr L609[] = {{"axis", 2, false, L25}, {"split", 7, false, NULL}};
static const SchemaInput L610[] = {{"input", 0x1fffe, 0, false}, {"split", 0x80, 1, true}};
static const SchemaAttr L611[] = {{"axis", 2, false, L25}, {"num_outputs", 2, false, NULL}};
static const SchemaInput L612[] = {{"input", 0xfffe, 0, false}, {"split", 0xc0, 1, true}};
static const SchemaInput L613[] = {{"input", 0x1fffe, 0, false}, {"split", 0xc0, 1, true}};
static const SchemaInput L614[] = {{"data", 0x1fffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L615[] = {{"data", 0x7ffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L616[] = {{"data", 0xfffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L617[] = {{"data", 0x1fffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L618[] = {{"data", 0x7fffffe, 0, false}, {"axes", 0x80, 1, true}};
static const SchemaInput L619[] = {{"X", 0x100, 0, false}, {"Y", 0x100, 0, false}};
static const SchemaOutput L620[] = {{0x100, 0, VALUE_TENSOR}};
static const Attr L621[] = {{.name = "case_change_action", .kind = ATTR_STRING, .string = "NONE"}};
static const Attr L622[] = {{.name = "is_case_sensitive", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L623[] = {{"case_change_action", 3, false, L621}, {"is_case_sensitive", 2, false, L622}, {"locale", 3, false, NULL}, {"stopwords", 8, false, NULL}};
static const SchemaAttr L624[] = {{"delimiter", 3, false, NULL}, {"maxsplit", 2, false, NULL}};
static const SchemaOutput L625[] = {{0x100, -1, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaInput L626[] = {{"past_cache", 0x1fffffe, 0, false}, {"update", 0x1fffffe, 0, false}, {"write_indices", 0x80, 2, true}};
static const Attr L627[] = {{.name = "axis", .kind = ATTR_INT, .integer = -2}};
static const SchemaAttr L628[] = {{"axis", 2, false, L627}, {"mode", 3, false, L296}};
static const SchemaInput L629[] = {{"X", 0x1c0, 0, false}};
static const SchemaAttr L630[] = {{"max_gram_length", 2, true, NULL}, {"max_skip_count", 2, true, NULL}, {"min_gram_length", 2, true, NULL}, {"mode", 3, true, NULL}, {"ngram_counts", 7, true, NULL}, {"ngram_indexes", 7, true, NULL}, {"pool_int64s", 7, false, NULL}, {"pool_strings", 8, false, NULL}, {"weights", 6, false, NULL}};
static const SchemaOutput L631[] = {{0x2, -1, VALUE_TENSOR}};
static const SchemaInput L632[] = {{"input", 0xc02, 0, false}, {"tiles", 0xc02, 0, false}, {"axis", 0xc02, 0, false}};
static const SchemaInput L633[] = {{"input", 0xfffe, 0, false}, {"repeats", 0x80, 1, false}};
static const SchemaInput L634[] = {{"input", 0x1fffe, 0, false}, {"repeats", 0x80, 1, false}};
static const SchemaAttr L635[] = {{"axis", 2, false, L312}, {"k", 2, true, NULL}};
static const SchemaInput L636[] = {{"X", 0xc02, 0, false}, {"K", 0x80, 1, false}};
static const SchemaInput L637[] = {{"X", 0x3cfe, 0, false}, {"K", 0x80, 1, false}};
static const Attr L638[] = {{.name = "largest", .kind = ATTR_INT, .integer = 1}};
static const Attr L639[] = {{.name = "sorted", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L640[] = {{"axis", 2, false, L312}, {"largest", 2, false, L638}, {"sorted", 2, false, L639}};
static const SchemaOutput L641[] = {{0x3cfe, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaInput L642[] = {{"X", 0x13cfe, 0, false}, {"K", 0x80, 1, false}};
static const SchemaOutput L643[] = {{0x13cfe, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaAttr L644[] = {{"perm", 7, false, NULL}};
static const SchemaInput L645[] = {{"input", 0x1fffe, 0, false}, {"k", 0x80, 1, true}};
static const Attr L646[] = {{.name = "upper", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L647[] = {{"upper", 2, false, L646}};
static const SchemaAttr L648[] = {{"axis", 2, false, NULL}, {"sorted", 2, false, L639}};
static const SchemaOutput L649[] = {{0xfffe, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaOutput L650[] = {{0x1fffe, 0, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}, {0x80, -1, VALUE_TENSOR}};
static const SchemaInput L651[] = {{"X", 0x1004, 0, false}, {"count", 0x80, 1, false}};
static const SchemaAttr L652[] = {{"axis", 2, false, L312}, {"bits", 2, false, NULL}, {"group_size", 2, false, NULL}, {"radix", 2, false, NULL}};
static const SchemaAttr L653[] = {{"axes", 7, true, NULL}};
static const SchemaInput L654[] = {{"data", 0x1fffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L655[] = {{"data", 0x7ffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L656[] = {{"data", 0xfffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L657[] = {{"data", 0x1fffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L658[] = {{"data", 0x7fffffe, 0, false}, {"axes", 0x80, 1, false}};
static const SchemaInput L659[] = {{"X", 0xec2, 0, false}};
static const SchemaAttr L660[] = {{"height_scale", 1, true, NULL}, {"mode", 3, false, L525}, {"width_scale", 1, true, NULL}};
static const SchemaOutput L661[] = {{0xec2, 0, VALUE_TENSOR}};
static const SchemaAttr L662[] = {{"mode", 3, false, L525}, {"scales", 6, true, NULL}};
static const SchemaInput L663[] = {{"condition", 0x200, 0, false}, {"X", 0xfffe, 1, false}, {"Y", 0xfffe, 1, false}};
static const SchemaOutput L664[] = {{0xfffe, 1, VALUE_TENSOR}};
static const SchemaInput L665[] = {{"condition", 0x200, 0, false}, {"X", 0x1fffe, 1, false}, {"Y", 0x1fffe, 1, false}};
static const SchemaOutput L666[] = {{0x1fffe, 1, VALUE_TENSOR}};
static const SchemaInput L667[] = {{"X", 0x9c2, 0, false}, {"Y", 0x80, 1, false}};
static const SchemaOutput L668[] = {{0x9c2, 0, VALUE_TENSOR}};
static const SchemaInput L669[] = {{"X", 0x8c2, 0, false}};
static const Attr L670[] = {{.name = "threshold", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L671[] = {{"threshold", 1, false, L670}};
static const SchemaOutput L672[] = {{0x8c2, 0, VALUE_TENSOR}};
static const SchemaInput L673[] = {{"X", 0x0, 0, false}};
static const Attr L674[] = {{.name = "cast_to", .kind = ATTR_STRING, .string = "TO_FLOAT"}};
static const Attr L675[] = {{.name = "map_form", .kind = ATTR_STRING, .string = "DENSE"}};
static const Attr L676[] = {{.name = "max_map", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L677[] = {{"cast_to", 3, false, L674}, {"map_form", 3, false, L675}, {"max_map", 2, false, L676}};
static const SchemaOutput L678[] = {{0x182, -1, VALUE_TENSOR}};
static const SchemaInput L679[] = {{"X", 0x180, 0, false}};
static const Attr L680[] = {{.name = "default_int64", .kind = ATTR_INT, .integer = -1}};
static const Attr L681[] = {{.name = "default_string", .kind = ATTR_STRING, .string = "_Unused"}};
static const SchemaAttr L682[] = {{"cats_int64s", 7, false, NULL}, {"cats_strings", 8, false, NULL}, {"default_int64", 2, false, L680}, {"default_string", 3, false, L681}};
static const SchemaOutput L683[] = {{0x180, -1, VALUE_TENSOR}};
static const SchemaAttr L684[] = {{"int64_vocabulary", 7, false, NULL}, {"string_vocabulary", 8, false, NULL}};
static const SchemaOutput L685[] = {{0x982, -1, VALUE_TENSOR}};
static const SchemaAttr L686[] = {{"inputdimensions", 7, false, NULL}};
static const Attr L687[] = {{.name = "replaced_value_float", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L688[] = {{.name = "replaced_value_int64", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L689[] = {{"imputed_value_floats", 6, false, NULL}, {"imputed_value_int64s", 7, false, NULL}, {"replaced_value_float", 1, false, L687}, {"replaced_value_int64", 2, false, L688}};
static const SchemaAttr L690[] = {{"classes_strings", 8, false, NULL}, {"default_int64", 2, false, L680}, {"default_string", 3, false, L681}};
static const SchemaInput L691[] = {{"X", 0x182, 0, false}};
static const Attr L692[] = {{.name = "default_float", .kind = ATTR_FLOAT, .real = -0.0F}};
static const SchemaAttr L693[] = {{"default_float", 1, false, L692}, {"default_int64", 2, false, L680}, {"default_string", 3, false, L681}, {"keys_floats", 6, false, NULL}, {"keys_int64s", 7, false, NULL}, {"keys_strings", 8, false, NULL}, {"values_floats", 6, false, NULL}, {"values_int64s", 7, false, NULL}, {"values_strings", 8, false, NULL}};
static const SchemaInput L694[] = {{"X", 0x9e2, 0, false}};
static const SchemaAttr L695[] = {{"default_float", 1, false, L692}, {"default_int64", 2, false, L680}, {"default_string", 3, false, L681}, {"default_tensor", 4, false, NULL}, {"keys_floats", 6, false, NULL}, {"keys_int64s", 7, false, NULL}, {"keys_strings", 8, false, NULL}, {"keys_tensor", 4, false, NULL}, {"values_floats", 6, false, NULL}, {"values_int64s", 7, false, NULL}, {"values_strings", 8, false, NULL}, {"values_tensor", 4, false, NULL}};
static const SchemaOutput L696[] = {{0x9e2, -1, VALUE_TENSOR}};
static const Attr L697[] = {{.name = "multi_class", .kind = ATTR_INT, .integer = 0}};
static const Attr L698[] = {{.name = "post_transform", .kind = ATTR_STRING, .string = "NONE"}};
static const SchemaAttr L699[] = {{"classlabels_ints", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"coefficients", 6, true, NULL}, {"intercepts", 6, false, NULL}, {"multi_class", 2, false, L697}, {"post_transform", 3, false, L698}};
static const SchemaOutput L700[] = {{0x180, -1, VALUE_TENSOR}, {0x2, -1, VALUE_TENSOR}};
static const Attr L701[] = {{.name = "targets", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L702[] = {{"coefficients", 6, false, NULL}, {"intercepts", 6, false, NULL}, {"post_transform", 3, false, L698}, {"targets", 2, false, L701}};
static const Attr L703[] = {{.name = "norm", .kind = ATTR_STRING, .string = "MAX"}};
static const SchemaAttr L704[] = {{"norm", 3, false, L703}};
static const SchemaInput L705[] = {{"X", 0x9c2, 0, false}};
static const Attr L706[] = {{.name = "zeros", .kind = ATTR_INT, .integer = 1}};
static const SchemaAttr L707[] = {{"cats_int64s", 7, false, NULL}, {"cats_strings", 8, false, NULL}, {"zeros", 2, false, L706}};
static const Attr L708[] = {{.name = "kernel_type", .kind = ATTR_STRING, .string = "LINEAR"}};
static const SchemaAttr L709[] = {{"classlabels_ints", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"coefficients", 6, false, NULL}, {"kernel_params", 6, false, NULL}, {"kernel_type", 3, false, L708}, {"post_transform", 3, false, L698}, {"prob_a", 6, false, NULL}, {"prob_b", 6, false, NULL}, {"rho", 6, false, NULL}, {"support_vectors", 6, false, NULL}, {"vectors_per_class", 7, false, NULL}};
static const Attr L710[] = {{.name = "n_supports", .kind = ATTR_INT, .integer = 0}};
static const Attr L711[] = {{.name = "one_class", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L712[] = {{"coefficients", 6, false, NULL}, {"kernel_params", 6, false, NULL}, {"kernel_type", 3, false, L708}, {"n_supports", 2, false, L710}, {"one_class", 2, false, L711}, {"post_transform", 3, false, L698}, {"rho", 6, false, NULL}, {"support_vectors", 6, false, NULL}};
static const SchemaAttr L713[] = {{"offset", 6, false, NULL}, {"scale", 6, false, NULL}};
static const Attr L714[] = {{.name = "aggregate_function", .kind = ATTR_INT, .integer = 1}};
static const Attr L715[] = {{.name = "post_transform", .kind = ATTR_INT, .integer = 0}};
static const SchemaAttr L716[] = {{"aggregate_function", 2, false, L714}, {"leaf_targetids", 7, true, NULL}, {"leaf_weights", 4, true, NULL}, {"membership_values", 4, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falseleafs", 7, true, NULL}, {"nodes_falsenodeids", 7, true, NULL}, {"nodes_featureids", 7, true, NULL}, {"nodes_hitrates", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 4, true, NULL}, {"nodes_splits", 4, true, NULL}, {"nodes_trueleafs", 7, true, NULL}, {"nodes_truenodeids", 7, true, NULL}, {"post_transform", 2, false, L715}, {"tree_roots", 7, true, NULL}};
static const SchemaAttr L717[] = {{"base_values", 6, false, NULL}, {"class_ids", 7, false, NULL}, {"class_nodeids", 7, false, NULL}, {"class_treeids", 7, false, NULL}, {"class_weights", 6, false, NULL}, {"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"post_transform", 3, false, L698}};
static const SchemaAttr L718[] = {{"base_values", 6, false, NULL}, {"base_values_as_tensor", 4, false, NULL}, {"class_ids", 7, false, NULL}, {"class_nodeids", 7, false, NULL}, {"class_treeids", 7, false, NULL}, {"class_weights", 6, false, NULL}, {"class_weights_as_tensor", 4, false, NULL}, {"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_hitrates_as_tensor", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"nodes_values_as_tensor", 4, false, NULL}, {"post_transform", 3, false, L698}};
static const Attr L719[] = {{.name = "aggregate_function", .kind = ATTR_STRING, .string = "SUM"}};
static const SchemaAttr L720[] = {{"aggregate_function", 3, false, L719}, {"base_values", 6, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"post_transform", 3, false, L698}, {"target_ids", 7, false, NULL}, {"target_nodeids", 7, false, NULL}, {"target_treeids", 7, false, NULL}, {"target_weights", 6, false, NULL}};
static const SchemaAttr L721[] = {{"aggregate_function", 3, false, L719}, {"base_values", 6, false, NULL}, {"base_values_as_tensor", 4, false, NULL}, {"n_targets", 2, false, NULL}, {"nodes_falsenodeids", 7, false, NULL}, {"nodes_featureids", 7, false, NULL}, {"nodes_hitrates", 6, false, NULL}, {"nodes_hitrates_as_tensor", 4, false, NULL}, {"nodes_missing_value_tracks_true", 7, false, NULL}, {"nodes_modes", 8, false, NULL}, {"nodes_nodeids", 7, false, NULL}, {"nodes_treeids", 7, false, NULL}, {"nodes_truenodeids", 7, false, NULL}, {"nodes_values", 6, false, NULL}, {"nodes_values_as_tensor", 4, false, NULL}, {"post_transform", 3, false, L698}, {"target_ids", 7, false, NULL}, {"target_nodeids", 7, false, NULL}, {"target_treeids", 7, false, NULL}, {"target_weights", 6, false, NULL}, {"target_weights_as_tensor", 4, false, NULL}};
static const SchemaAttr L722[] = {{"classlabels_int64s", 7, false, NULL}, {"classlabels_strings", 8, false, NULL}};
static const SchemaInput L723[] = {{"Q", 0x10c02, 0, false}, {"K", 0x10c02, 0, false}, {"V", 0x10c02, 0, false}};
static const SchemaAttr L724[] = {{"prob_mod", 5, false, NULL}, {"scale", 1, false, NULL}, {"score_mod", 5, false, NULL}, {"softmax_precision", 2, false, NULL}};
static const SchemaInput L725[] = {{"R", 0x802, 0, false}, {"T", 0x80, 1, false}, {"inputs", 0x802, -1, false}};
static const Attr L726[] = {{.name = "decay_factor", .kind = ATTR_FLOAT, .real = 0.0F}};
static const Attr L727[] = {{.name = "epsilon", .kind = ATTR_FLOAT, .real = 1e-06F}};
static const Attr L728[] = {{.name = "norm_coefficient", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L729[] = {{"decay_factor", 1, false, L726}, {"epsilon", 1, false, L727}, {"norm_coefficient", 1, false, L728}};
static const SchemaOutput L730[] = {{0x802, -1, VALUE_TENSOR}};
static const Attr L731[] = {{.name = "alpha", .kind = ATTR_FLOAT, .real = 0.9F}};
static const Attr L732[] = {{.name = "beta", .kind = ATTR_FLOAT, .real = 0.999F}};
static const Attr L733[] = {{.name = "norm_coefficient_post", .kind = ATTR_FLOAT, .real = 0.0F}};
static const SchemaAttr L734[] = {{"alpha", 1, false, L731}, {"beta", 1, false, L732}, {"epsilon", 1, false, L727}, {"norm_coefficient", 1, false, L728}, {"norm_coefficient_post", 1, false, L733}};
static const SchemaInput L735[] = {{"Inputs", 0xfffe, -1, false}};
static const SchemaAttr L736[] = {{"xs", 8, true, NULL}, {"y", 3, true, NULL}, {"zs", 8, false, NULL}};
static const SchemaAttr L737[] = {{"alpha", 1, true, NULL}, {"beta", 1, true, NULL}, {"mode", 3, true, NULL}, {"norm_coefficient", 1, true, NULL}};

const Schema SCHEMAS[] = {
    {"Abs", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Abs", 6, false, 1, 1, 1, 1, 1, L3, 0, NULL, 1, L4},
    {"Abs", 13, false, 1, 1, 1, 1, 1, L5, 0, NULL, 1, L6},
    {"Acos", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Acos", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Acosh", 9, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Acosh", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Add", 1, false, 2, 2, 1, 1, 2, L10, 3, L12, 1, L2},
    {"Add", 6, false, 2, 2, 1, 1, 2, L13, 2, L14, 1, L15},
    {"Add", 7, false, 2, 2, 1, 1, 2, L13, 0, NULL, 1, L15},
    {"Add", 13, false, 2, 2, 1, 1, 2, L16, 0, NULL, 1, L17},
    {"Add", 14, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L6},
    {"AffineGrid", 20, false, 2, 2, 1, 1, 2, L19, 1, L21, 1, L9},
    {"And", 1, false, 2, 2, 1, 1, 2, L22, 2, L14, 1, L23},
    {"And", 7, false, 2, 2, 1, 1, 2, L22, 0, NULL, 1, L23},
    {"ArgMax", 1, false, 1, 1, 1, 1, 1, L24, 2, L27, 1, L28},
    {"ArgMax", 11, false, 1, 1, 1, 1, 1, L24, 2, L27, 1, L28},
    {"ArgMax", 12, false, 1, 1, 1, 1, 1, L24, 3, L30, 1, L28},
    {"ArgMax", 13, false, 1, 1, 1, 1, 1, L31, 3, L30, 1, L28},
    {"ArgMin", 1, false, 1, 1, 1, 1, 1, L24, 2, L27, 1, L28},
    {"ArgMin", 11, false, 1, 1, 1, 1, 1, L24, 2, L27, 1, L28},
    {"ArgMin", 12, false, 1, 1, 1, 1, 1, L24, 3, L30, 1, L28},
    {"ArgMin", 13, false, 1, 1, 1, 1, 1, L31, 3, L30, 1, L28},
    {"Asin", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Asin", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Asinh", 9, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Asinh", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Atan", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Atan", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Atanh", 9, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Atanh", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Attention", 23, false, 3, 6, 1, 4, 6, L32, 7, L36, 4, L37},
    {"Attention", 24, false, 3, 7, 1, 4, 7, L38, 7, L36, 4, L37},
    {"Attention", 25, false, 3, 7, 1, 4, 7, L38, 9, L41, 4, L37},
    {"AveragePool", 1, false, 1, 1, 1, 1, 1, L0, 4, L43, 1, L2},
    {"AveragePool", 7, false, 1, 1, 1, 1, 1, L0, 5, L45, 1, L2},
    {"AveragePool", 10, false, 1, 1, 1, 1, 1, L0, 6, L47, 1, L2},
    {"AveragePool", 11, false, 1, 1, 1, 1, 1, L0, 6, L47, 1, L2},
    {"AveragePool", 19, false, 1, 1, 1, 1, 1, L0, 7, L48, 1, L2},
    {"AveragePool", 22, false, 1, 1, 1, 1, 1, L49, 7, L48, 1, L9},
    {"BatchNormalization", 1, false, 5, 5, 1, 5, 5, L50, 5, L55, 5, L56},
    {"BatchNormalization", 6, false, 5, 5, 1, 5, 5, L50, 4, L57, 5, L56},
    {"BatchNormalization", 7, false, 5, 5, 1, 5, 5, L50, 3, L58, 5, L56},
    {"BatchNormalization", 9, false, 5, 5, 1, 5, 5, L50, 2, L59, 5, L56},
    {"BatchNormalization", 14, false, 5, 5, 1, 3, 5, L60, 3, L62, 3, L63},
    {"BatchNormalization", 15, false, 5, 5, 1, 3, 5, L64, 3, L62, 3, L63},
    {"Bernoulli", 15, false, 1, 1, 1, 1, 1, L7, 2, L65, 1, L66},
    {"Bernoulli", 22, false, 1, 1, 1, 1, 1, L8, 2, L65, 1, L66},
    {"BitCast", 26, false, 1, 1, 1, 1, 1, L67, 1, L68, 1, L69},
    {"BitShift", 11, false, 2, 2, 1, 1, 2, L70, 1, L71, 1, L72},
    {"BitShift", 28, false, 2, 2, 1, 1, 2, L73, 1, L71, 1, L74},
    {"BitwiseAnd", 18, false, 2, 2, 1, 1, 2, L75, 0, NULL, 1, L74},
    {"BitwiseNot", 18, false, 1, 1, 1, 1, 1, L76, 0, NULL, 1, L74},
    {"BitwiseOr", 18, false, 2, 2, 1, 1, 2, L75, 0, NULL, 1, L74},
    {"BitwiseXor", 18, false, 2, 2, 1, 1, 2, L75, 0, NULL, 1, L74},
    {"BlackmanWindow", 17, false, 1, 1, 1, 1, 1, L77, 2, L80, 1, L81},
    {"Cast", 1, false, 1, 1, 1, 1, 1, L82, 1, L83, 1, L84},
    {"Cast", 6, false, 1, 1, 1, 1, 1, L82, 1, L68, 1, L84},
    {"Cast", 9, false, 1, 1, 1, 1, 1, L85, 1, L68, 1, L86},
    {"Cast", 13, false, 1, 1, 1, 1, 1, L87, 1, L68, 1, L88},
    {"Cast", 19, false, 1, 1, 1, 1, 1, L89, 2, L91, 1, L92},
    {"Cast", 21, false, 1, 1, 1, 1, 1, L93, 2, L91, 1, L94},
    {"Cast", 23, false, 1, 1, 1, 1, 1, L95, 2, L91, 1, L96},
    {"Cast", 24, false, 1, 1, 1, 1, 1, L97, 3, L99, 1, L100},
    {"Cast", 25, false, 1, 1, 1, 1, 1, L101, 3, L99, 1, L102},
    {"Cast", 28, false, 1, 1, 1, 1, 1, L103, 3, L99, 1, L104},
    {"CastLike", 15, false, 2, 2, 1, 1, 2, L105, 0, NULL, 1, L106},
    {"CastLike", 19, false, 2, 2, 1, 1, 2, L107, 1, L108, 1, L109},
    {"CastLike", 21, false, 2, 2, 1, 1, 2, L110, 1, L108, 1, L111},
    {"CastLike", 23, false, 2, 2, 1, 1, 2, L112, 1, L108, 1, L113},
    {"CastLike", 24, false, 2, 2, 1, 1, 2, L114, 2, L115, 1, L116},
    {"CastLike", 25, false, 2, 2, 1, 1, 2, L117, 2, L115, 1, L118},
    {"CausalConvWithState", 27, false, 2, 4, 2, 2, 4, L119, 1, L121, 2, L122},
    {"CausalConvWithState", 29, false, 2, 4, 2, 2, 4, L119, 2, L124, 2, L122},
    {"Ceil", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Ceil", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Ceil", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Celu", 12, false, 1, 1, 1, 1, 1, L125, 1, L127, 1, L128},
    {"Celu", 28, false, 1, 1, 1, 1, 1, L49, 1, L127, 1, L9},
    {"CenterCropPad", 18, false, 2, 2, 1, 1, 2, L129, 1, L130, 1, L131},
    {"Clip", 1, false, 1, 1, 1, 1, 1, L7, 3, L132, 1, L2},
    {"Clip", 6, false, 1, 1, 1, 1, 1, L7, 2, L135, 1, L2},
    {"Clip", 11, false, 1, 3, 1, 1, 3, L136, 0, NULL, 1, L2},
    {"Clip", 12, false, 1, 3, 1, 1, 3, L137, 0, NULL, 1, L4},
    {"Clip", 13, false, 1, 3, 1, 1, 3, L138, 0, NULL, 1, L6},
    {"Col2Im", 18, false, 3, 3, 1, 1, 3, L139, 3, L140, 1, L131},
    {"Compress", 9, false, 2, 2, 1, 1, 2, L141, 1, L142, 1, L143},
    {"Compress", 11, false, 2, 2, 1, 1, 2, L141, 1, L142, 1, L143},
    {"Compress", 28, false, 2, 2, 1, 1, 2, L144, 1, L142, 1, L131},
    {"Concat", 1, false, 1, INT_MAX, 1, 1, 1, L145, 1, L142, 1, L2},
    {"Concat", 4, false, 1, INT_MAX, 1, 1, 1, L146, 1, L147, 1, L143},
    {"Concat", 11, false, 1, INT_MAX, 1, 1, 1, L146, 1, L147, 1, L143},
    {"Concat", 13, false, 1, INT_MAX, 1, 1, 1, L148, 1, L147, 1, L131},
    {"ConcatFromSequence", 11, false, 1, 1, 1, 1, 1, L149, 2, L151, 1, L152},
    {"Constant", 1, false, 0, 0, 1, 1, 0, NULL, 1, L153, 1, L154},
    {"Constant", 9, false, 0, 0, 1, 1, 0, NULL, 1, L153, 1, L152},
    {"Constant", 11, false, 0, 0, 1, 1, 0, NULL, 2, L155, 1, L152},
    {"Constant", 12, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L152},
    {"Constant", 13, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L157},
    {"Constant", 19, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L158},
    {"Constant", 21, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L159},
    {"Constant", 23, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L160},
    {"Constant", 24, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L161},
    {"Constant", 25, false, 0, 0, 1, 1, 0, NULL, 8, L156, 1, L162},
    {"ConstantOfShape", 9, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L84},
    {"ConstantOfShape", 20, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L165},
    {"ConstantOfShape", 21, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L166},
    {"ConstantOfShape", 23, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L167},
    {"ConstantOfShape", 24, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L168},
    {"ConstantOfShape", 25, false, 1, 1, 1, 1, 1, L163, 1, L164, 1, L169},
    {"Conv", 1, false, 2, 3, 1, 1, 3, L170, 6, L172, 1, L2},
    {"Conv", 11, false, 2, 3, 1, 1, 3, L170, 6, L172, 1, L2},
    {"Conv", 22, false, 2, 3, 1, 1, 3, L173, 6, L172, 1, L9},
    {"ConvInteger", 10, false, 2, 4, 1, 1, 4, L174, 6, L172, 1, L175},
    {"ConvTranspose", 1, false, 2, 3, 1, 1, 3, L170, 8, L176, 1, L2},
    {"ConvTranspose", 11, false, 2, 3, 1, 1, 3, L170, 8, L176, 1, L2},
    {"ConvTranspose", 22, false, 2, 3, 1, 1, 3, L173, 8, L176, 1, L9},
    {"Cos", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Cos", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Cosh", 9, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Cosh", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"CumProd", 26, false, 2, 2, 1, 1, 2, L177, 2, L180, 1, L17},
    {"CumSum", 11, false, 2, 2, 1, 1, 2, L181, 2, L180, 1, L182},
    {"CumSum", 14, false, 2, 2, 1, 1, 2, L177, 2, L180, 1, L17},
    {"DFT", 17, false, 1, 2, 1, 1, 2, L183, 3, L187, 1, L9},
    {"DFT", 20, false, 1, 3, 1, 1, 3, L188, 2, L189, 1, L9},
    {"DeformConv", 19, false, 3, 5, 1, 1, 5, L190, 6, L192, 1, L2},
    {"DeformConv", 22, false, 3, 5, 1, 1, 5, L193, 6, L192, 1, L9},
    {"DepthToSpace", 1, false, 1, 1, 1, 1, 1, L194, 1, L195, 1, L143},
    {"DepthToSpace", 11, false, 1, 1, 1, 1, 1, L194, 2, L197, 1, L143},
    {"DepthToSpace", 13, false, 1, 1, 1, 1, 1, L198, 2, L197, 1, L131},
    {"DepthToSpace", 28, false, 1, 1, 1, 1, 1, L198, 2, L197, 1, L131},
    {"DequantizeLinear", 10, false, 2, 3, 1, 1, 3, L199, 0, NULL, 1, L200},
    {"DequantizeLinear", 13, false, 2, 3, 1, 1, 3, L199, 1, L201, 1, L200},
    {"DequantizeLinear", 19, false, 2, 3, 1, 1, 3, L202, 1, L201, 1, L203},
    {"DequantizeLinear", 21, false, 2, 3, 1, 1, 3, L204, 2, L206, 1, L203},
    {"DequantizeLinear", 23, false, 2, 3, 1, 1, 3, L207, 3, L209, 1, L210},
    {"DequantizeLinear", 24, false, 2, 3, 1, 1, 3, L211, 3, L209, 1, L210},
    {"DequantizeLinear", 25, false, 2, 3, 1, 1, 3, L212, 3, L209, 1, L210},
    {"DequantizeLinear", 28, false, 2, 3, 1, 1, 3, L213, 3, L209, 1, L210},
    {"DequantizePacked", 29, false, 1, 1, 1, 1, 1, L214, 3, L216, 1, L217},
    {"Det", 11, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Det", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Div", 1, false, 2, 2, 1, 1, 2, L10, 3, L12, 1, L2},
    {"Div", 6, false, 2, 2, 1, 1, 2, L13, 2, L14, 1, L15},
    {"Div", 7, false, 2, 2, 1, 1, 2, L13, 0, NULL, 1, L15},
    {"Div", 13, false, 2, 2, 1, 1, 2, L16, 0, NULL, 1, L17},
    {"Div", 14, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L6},
    {"Dropout", 1, false, 1, 1, 1, 2, 1, L218, 3, L220, 2, L221},
    {"Dropout", 6, false, 1, 1, 1, 2, 1, L218, 2, L222, 2, L221},
    {"Dropout", 7, false, 1, 1, 1, 2, 1, L218, 1, L223, 2, L221},
    {"Dropout", 10, false, 1, 1, 1, 2, 1, L218, 1, L223, 2, L224},
    {"Dropout", 12, false, 1, 3, 1, 2, 3, L225, 1, L226, 2, L227},
    {"Dropout", 13, false, 1, 3, 1, 2, 3, L228, 1, L226, 2, L229},
    {"Dropout", 22, false, 1, 3, 1, 2, 3, L230, 1, L226, 2, L231},
    {"DynamicQuantizeLinear", 11, false, 1, 1, 3, 3, 1, L232, 0, NULL, 3, L233},
    {"Einsum", 12, false, 1, INT_MAX, 1, 1, 1, L234, 1, L235, 1, L4},
    {"Einsum", 28, false, 1, INT_MAX, 1, 1, 1, L236, 1, L235, 1, L6},
    {"Elu", 1, false, 1, 1, 1, 1, 1, L0, 2, L237, 1, L2},
    {"Elu", 6, false, 1, 1, 1, 1, 1, L0, 1, L127, 1, L2},
    {"Elu", 22, false, 1, 1, 1, 1, 1, L49, 1, L127, 1, L9},
    {"Equal", 1, false, 2, 2, 1, 1, 2, L238, 2, L14, 1, L23},
    {"Equal", 7, false, 2, 2, 1, 1, 2, L238, 0, NULL, 1, L23},
    {"Equal", 11, false, 2, 2, 1, 1, 2, L239, 0, NULL, 1, L23},
    {"Equal", 13, false, 2, 2, 1, 1, 2, L240, 0, NULL, 1, L23},
    {"Equal", 19, false, 2, 2, 1, 1, 2, L241, 0, NULL, 1, L23},
    {"Erf", 9, false, 1, 1, 1, 1, 1, L242, 0, NULL, 1, L4},
    {"Erf", 13, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Exp", 1, false, 1, 1, 1, 1, 1, L7, 1, L1, 1, L2},
    {"Exp", 6, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Exp", 13, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Expand", 8, false, 2, 2, 1, 1, 2, L243, 0, NULL, 1, L143},
    {"Expand", 13, false, 2, 2, 1, 1, 2, L244, 0, NULL, 1, L131},
    {"Expm1", 29, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"EyeLike", 9, false, 1, 1, 1, 1, 1, L82, 2, L246, 1, L84},
    {"EyeLike", 22, false, 1, 1, 1, 1, 1, L247, 2, L246, 1, L66},
    {"Flatten", 1, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"Flatten", 9, false, 1, 1, 1, 1, 1, L194, 1, L201, 1, L143},
    {"Flatten", 11, false, 1, 1, 1, 1, 1, L194, 1, L201, 1, L143},
    {"Flatten", 13, false, 1, 1, 1, 1, 1, L198, 1, L201, 1, L131},
    {"Flatten", 21, false, 1, 1, 1, 1, 1, L248, 1, L201, 1, L249},
    {"Flatten", 23, false, 1, 1, 1, 1, 1, L250, 1, L201, 1, L251},
    {"Flatten", 24, false, 1, 1, 1, 1, 1, L252, 1, L201, 1, L253},
    {"Flatten", 25, false, 1, 1, 1, 1, 1, L254, 1, L201, 1, L255},
    {"Floor", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Floor", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Floor", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"GRU", 1, false, 3, 6, 2, 2, 6, L256, 7, L259, 2, L221},
    {"GRU", 3, false, 3, 6, 0, 2, 6, L256, 8, L262, 2, L221},
    {"GRU", 7, false, 3, 6, 0, 2, 6, L256, 7, L263, 2, L221},
    {"GRU", 14, false, 3, 6, 0, 2, 6, L256, 8, L265, 2, L221},
    {"GRU", 22, false, 3, 6, 0, 2, 6, L266, 8, L265, 2, L267},
    {"Gather", 1, false, 2, 2, 1, 1, 2, L268, 1, L269, 1, L143},
    {"Gather", 11, false, 2, 2, 1, 1, 2, L268, 1, L269, 1, L143},
    {"Gather", 13, false, 2, 2, 1, 1, 2, L270, 1, L269, 1, L131},
    {"GatherElements", 11, false, 2, 2, 1, 1, 2, L268, 1, L269, 1, L143},
    {"GatherElements", 13, false, 2, 2, 1, 1, 2, L270, 1, L269, 1, L131},
    {"GatherND", 11, false, 2, 2, 1, 1, 2, L271, 0, NULL, 1, L143},
    {"GatherND", 12, false, 2, 2, 1, 1, 2, L271, 1, L273, 1, L143},
    {"GatherND", 13, false, 2, 2, 1, 1, 2, L274, 1, L273, 1, L131},
    {"GatherND", 29, false, 2, 2, 1, 1, 2, L270, 1, L273, 1, L131},
    {"GeGLU", 29, false, 2, 2, 1, 1, 2, L275, 1, L277, 1, L9},
    {"Gelu", 20, false, 1, 1, 1, 1, 1, L49, 1, L277, 1, L9},
    {"Gemm", 1, false, 3, 3, 1, 1, 3, L278, 5, L282, 1, L2},
    {"Gemm", 6, false, 3, 3, 1, 1, 3, L278, 5, L282, 1, L2},
    {"Gemm", 7, false, 3, 3, 1, 1, 3, L278, 4, L283, 1, L2},
    {"Gemm", 9, false, 3, 3, 1, 1, 3, L284, 4, L283, 1, L15},
    {"Gemm", 11, false, 2, 3, 1, 1, 3, L285, 4, L283, 1, L15},
    {"Gemm", 13, false, 2, 3, 1, 1, 3, L286, 4, L283, 1, L17},
    {"Gemm", 29, false, 2, 3, 1, 1, 3, L286, 4, L283, 1, L17},
    {"GlobalAveragePool", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"GlobalAveragePool", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"GlobalLpPool", 1, false, 1, 1, 1, 1, 1, L0, 1, L288, 1, L2},
    {"GlobalLpPool", 2, false, 1, 1, 1, 1, 1, L0, 1, L290, 1, L2},
    {"GlobalLpPool", 22, false, 1, 1, 1, 1, 1, L49, 1, L290, 1, L9},
    {"GlobalMaxPool", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"GlobalMaxPool", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Greater", 1, false, 2, 2, 1, 1, 2, L10, 2, L14, 1, L23},
    {"Greater", 7, false, 2, 2, 1, 1, 2, L10, 0, NULL, 1, L23},
    {"Greater", 9, false, 2, 2, 1, 1, 2, L291, 0, NULL, 1, L23},
    {"Greater", 13, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L23},
    {"GreaterOrEqual", 12, false, 2, 2, 1, 1, 2, L291, 0, NULL, 1, L23},
    {"GreaterOrEqual", 16, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L23},
    {"GridSample", 16, false, 2, 2, 1, 1, 2, L292, 3, L295, 1, L143},
    {"GridSample", 20, false, 2, 2, 1, 1, 2, L292, 3, L297, 1, L143},
    {"GridSample", 22, false, 2, 2, 1, 1, 2, L298, 3, L297, 1, L131},
    {"GroupNormalization", 18, true, 3, 3, 1, 1, 3, L299, 2, L300, 1, L9},
    {"GroupNormalization", 21, false, 3, 3, 1, 1, 3, L299, 3, L302, 1, L9},
    {"GroupedMatMul", 29, false, 3, 4, 1, 1, 4, L303, 1, L304, 1, L9},
    {"HammingWindow", 17, false, 1, 1, 1, 1, 1, L77, 2, L80, 1, L81},
    {"HammingWindow", 29, false, 1, 1, 1, 1, 1, L77, 4, L307, 1, L81},
    {"HannWindow", 17, false, 1, 1, 1, 1, 1, L77, 2, L80, 1, L81},
    {"HardSigmoid", 1, false, 1, 1, 1, 1, 1, L0, 3, L310, 1, L2},
    {"HardSigmoid", 6, false, 1, 1, 1, 1, 1, L0, 2, L311, 1, L2},
    {"HardSigmoid", 22, false, 1, 1, 1, 1, 1, L49, 2, L311, 1, L9},
    {"HardSwish", 14, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"HardSwish", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Hardmax", 1, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"Hardmax", 11, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"Hardmax", 13, false, 1, 1, 1, 1, 1, L8, 1, L313, 1, L9},
    {"Identity", 1, false, 1, 1, 1, 1, 1, L194, 0, NULL, 1, L143},
    {"Identity", 13, false, 1, 1, 1, 1, 1, L198, 0, NULL, 1, L131},
    {"Identity", 14, false, 1, 1, 1, 1, 1, L198, 0, NULL, 1, L131},
    {"Identity", 16, false, 1, 1, 1, 1, 1, L198, 0, NULL, 1, L131},
    {"Identity", 19, false, 1, 1, 1, 1, 1, L314, 0, NULL, 1, L315},
    {"Identity", 21, false, 1, 1, 1, 1, 1, L248, 0, NULL, 1, L249},
    {"Identity", 23, false, 1, 1, 1, 1, 1, L250, 0, NULL, 1, L251},
    {"Identity", 24, false, 1, 1, 1, 1, 1, L252, 0, NULL, 1, L253},
    {"Identity", 25, false, 1, 1, 1, 1, 1, L254, 0, NULL, 1, L255},
    {"If", 1, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L152},
    {"If", 11, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L152},
    {"If", 13, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L152},
    {"If", 16, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L157},
    {"If", 19, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L158},
    {"If", 21, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L159},
    {"If", 23, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L160},
    {"If", 24, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L161},
    {"If", 25, false, 1, 1, 1, INT_MAX, 1, L316, 2, L317, 1, L162},
    {"ImageDecoder", 20, false, 1, 1, 1, 1, 1, L318, 1, L320, 1, L321},
    {"InstanceNormalization", 1, false, 3, 3, 1, 1, 3, L322, 2, L323, 1, L2},
    {"InstanceNormalization", 6, false, 3, 3, 1, 1, 3, L322, 1, L324, 1, L2},
    {"InstanceNormalization", 22, false, 3, 3, 1, 1, 3, L325, 1, L324, 1, L9},
    {"IsInf", 10, false, 1, 1, 1, 1, 1, L326, 2, L329, 1, L23},
    {"IsInf", 20, false, 1, 1, 1, 1, 1, L330, 2, L329, 1, L23},
    {"IsNaN", 9, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L23},
    {"IsNaN", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L23},
    {"IsNaN", 20, false, 1, 1, 1, 1, 1, L330, 0, NULL, 1, L23},
    {"LRN", 1, false, 1, 1, 1, 1, 1, L0, 4, L334, 1, L2},
    {"LRN", 13, false, 1, 1, 1, 1, 1, L49, 4, L334, 1, L9},
    {"LSTM", 1, false, 3, 8, 0, 3, 8, L335, 8, L337, 3, L338},
    {"LSTM", 7, false, 3, 8, 0, 3, 8, L335, 7, L339, 3, L338},
    {"LSTM", 14, false, 3, 8, 0, 3, 8, L335, 8, L340, 3, L338},
    {"LSTM", 22, false, 3, 8, 0, 3, 8, L341, 8, L340, 3, L342},
    {"LayerNormalization", 17, false, 2, 3, 1, 3, 3, L343, 3, L344, 3, L345},
    {"LeakyRelu", 1, false, 1, 1, 1, 1, 1, L0, 2, L347, 1, L2},
    {"LeakyRelu", 6, false, 1, 1, 1, 1, 1, L0, 1, L348, 1, L2},
    {"LeakyRelu", 16, false, 1, 1, 1, 1, 1, L49, 1, L348, 1, L9},
    {"Less", 1, false, 2, 2, 1, 1, 2, L10, 2, L14, 1, L23},
    {"Less", 7, false, 2, 2, 1, 1, 2, L10, 0, NULL, 1, L23},
    {"Less", 9, false, 2, 2, 1, 1, 2, L291, 0, NULL, 1, L23},
    {"Less", 13, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L23},
    {"LessOrEqual", 12, false, 2, 2, 1, 1, 2, L291, 0, NULL, 1, L23},
    {"LessOrEqual", 16, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L23},
    {"LinearAttention", 27, false, 3, 6, 2, 2, 6, L349, 5, L353, 2, L354},
    {"LinearAttention", 29, false, 3, 6, 2, 3, 6, L349, 6, L356, 3, L357},
    {"Log", 1, false, 1, 1, 1, 1, 1, L7, 1, L1, 1, L2},
    {"Log", 6, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Log", 13, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Log1p", 29, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"LogCumSumExp", 29, false, 1, 1, 1, 1, 1, L49, 1, L269, 1, L9},
    {"LogSoftmax", 1, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"LogSoftmax", 11, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"LogSoftmax", 13, false, 1, 1, 1, 1, 1, L8, 1, L313, 1, L9},
    {"Loop", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L358, 1, L359, 1, L152},
    {"Loop", 11, false, 2, INT_MAX, 1, INT_MAX, 3, L358, 1, L359, 1, L152},
    {"Loop", 13, false, 2, INT_MAX, 1, INT_MAX, 3, L358, 1, L359, 1, L152},
    {"Loop", 16, false, 2, INT_MAX, 1, INT_MAX, 3, L360, 1, L359, 1, L157},
    {"Loop", 19, false, 2, INT_MAX, 1, INT_MAX, 3, L361, 1, L359, 1, L158},
    {"Loop", 21, false, 2, INT_MAX, 1, INT_MAX, 3, L362, 1, L359, 1, L159},
    {"Loop", 23, false, 2, INT_MAX, 1, INT_MAX, 3, L363, 1, L359, 1, L160},
    {"Loop", 24, false, 2, INT_MAX, 1, INT_MAX, 3, L364, 1, L359, 1, L161},
    {"Loop", 25, false, 2, INT_MAX, 1, INT_MAX, 3, L365, 1, L359, 1, L162},
    {"LpNormalization", 1, false, 1, 1, 1, 1, 1, L7, 2, L366, 1, L2},
    {"LpNormalization", 22, false, 1, 1, 1, 1, 1, L8, 2, L366, 1, L9},
    {"LpPool", 1, false, 1, 1, 1, 1, 1, L0, 5, L367, 1, L2},
    {"LpPool", 2, false, 1, 1, 1, 1, 1, L0, 5, L368, 1, L2},
    {"LpPool", 11, false, 1, 1, 1, 1, 1, L0, 5, L368, 1, L2},
    {"LpPool", 18, false, 1, 1, 1, 1, 1, L0, 7, L369, 1, L2},
    {"LpPool", 22, false, 1, 1, 1, 1, 1, L49, 7, L369, 1, L9},
    {"MatMul", 1, false, 2, 2, 1, 1, 2, L10, 0, NULL, 1, L2},
    {"MatMul", 9, false, 2, 2, 1, 1, 2, L13, 0, NULL, 1, L15},
    {"MatMul", 13, false, 2, 2, 1, 1, 2, L16, 0, NULL, 1, L17},
    {"MatMulInteger", 10, false, 2, 4, 1, 1, 4, L370, 0, NULL, 1, L175},
    {"Max", 1, false, 1, INT_MAX, 1, 1, 1, L371, 1, L1, 1, L2},
    {"Max", 6, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Max", 8, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Max", 12, false, 1, INT_MAX, 1, 1, 1, L372, 0, NULL, 1, L4},
    {"Max", 13, false, 1, INT_MAX, 1, 1, 1, L373, 0, NULL, 1, L6},
    {"MaxPool", 1, false, 1, 1, 1, 1, 1, L0, 4, L43, 1, L2},
    {"MaxPool", 8, false, 1, 1, 1, 2, 1, L0, 5, L375, 2, L376},
    {"MaxPool", 10, false, 1, 1, 1, 2, 1, L0, 7, L377, 2, L376},
    {"MaxPool", 11, false, 1, 1, 1, 2, 1, L0, 7, L377, 2, L376},
    {"MaxPool", 12, false, 1, 1, 1, 2, 1, L378, 7, L377, 2, L379},
    {"MaxPool", 22, false, 1, 1, 1, 2, 1, L380, 7, L377, 2, L381},
    {"MaxRoiPool", 1, false, 2, 2, 1, 1, 2, L382, 2, L384, 1, L2},
    {"MaxRoiPool", 22, false, 2, 2, 1, 1, 2, L385, 2, L384, 1, L9},
    {"MaxUnpool", 9, false, 2, 3, 1, 1, 3, L386, 3, L387, 1, L2},
    {"MaxUnpool", 11, false, 2, 3, 1, 1, 3, L386, 3, L387, 1, L2},
    {"MaxUnpool", 22, false, 2, 3, 1, 1, 3, L388, 3, L387, 1, L9},
    {"Mean", 1, false, 1, INT_MAX, 1, 1, 1, L371, 1, L1, 1, L2},
    {"Mean", 6, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Mean", 8, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Mean", 13, false, 1, INT_MAX, 1, 1, 1, L389, 0, NULL, 1, L9},
    {"MeanVarianceNormalization", 9, false, 1, 1, 1, 1, 1, L0, 1, L392, 1, L2},
    {"MeanVarianceNormalization", 13, false, 1, 1, 1, 1, 1, L49, 1, L392, 1, L9},
    {"MeanVarianceNormalization", 29, false, 1, 1, 1, 1, 1, L49, 2, L394, 1, L9},
    {"MelWeightMatrix", 17, false, 5, 5, 1, 1, 5, L395, 1, L396, 1, L81},
    {"Min", 1, false, 1, INT_MAX, 1, 1, 1, L371, 1, L1, 1, L2},
    {"Min", 6, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Min", 8, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Min", 12, false, 1, INT_MAX, 1, 1, 1, L372, 0, NULL, 1, L4},
    {"Min", 13, false, 1, INT_MAX, 1, 1, 1, L373, 0, NULL, 1, L6},
    {"Mish", 18, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Mish", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Mod", 10, false, 2, 2, 1, 1, 2, L291, 1, L398, 1, L4},
    {"Mod", 13, false, 2, 2, 1, 1, 2, L18, 1, L398, 1, L6},
    {"Mod", 28, false, 2, 2, 1, 1, 2, L18, 1, L398, 1, L6},
    {"Mul", 1, false, 2, 2, 1, 1, 2, L10, 3, L12, 1, L2},
    {"Mul", 6, false, 2, 2, 1, 1, 2, L13, 2, L14, 1, L15},
    {"Mul", 7, false, 2, 2, 1, 1, 2, L13, 0, NULL, 1, L15},
    {"Mul", 13, false, 2, 2, 1, 1, 2, L16, 0, NULL, 1, L17},
    {"Mul", 14, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L6},
    {"Multinomial", 7, false, 1, 1, 1, 1, 1, L7, 3, L401, 1, L402},
    {"Multinomial", 22, false, 1, 1, 1, 1, 1, L8, 3, L401, 1, L402},
    {"Neg", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Neg", 6, false, 1, 1, 1, 1, 1, L403, 0, NULL, 1, L404},
    {"Neg", 13, false, 1, 1, 1, 1, 1, L405, 0, NULL, 1, L406},
    {"NegativeLogLikelihoodLoss", 12, false, 2, 3, 1, 1, 3, L407, 2, L409, 1, L2},
    {"NegativeLogLikelihoodLoss", 13, false, 2, 3, 1, 1, 3, L407, 2, L409, 1, L2},
    {"NegativeLogLikelihoodLoss", 22, false, 2, 3, 1, 1, 3, L410, 2, L409, 1, L9},
    {"NonMaxSuppression", 10, false, 2, 5, 1, 1, 5, L411, 1, L413, 1, L414},
    {"NonMaxSuppression", 11, false, 2, 5, 1, 1, 5, L411, 1, L413, 1, L414},
    {"NonZero", 9, false, 1, 1, 1, 1, 1, L415, 0, NULL, 1, L28},
    {"NonZero", 13, false, 1, 1, 1, 1, 1, L416, 0, NULL, 1, L28},
    {"Not", 1, false, 1, 1, 1, 1, 1, L417, 0, NULL, 1, L418},
    {"OneHot", 9, false, 3, 3, 1, 1, 3, L419, 1, L313, 1, L420},
    {"OneHot", 11, false, 3, 3, 1, 1, 3, L419, 1, L313, 1, L420},
    {"OneHot", 28, false, 3, 3, 1, 1, 3, L421, 1, L313, 1, L422},
    {"Optional", 15, false, 0, 1, 1, 1, 1, L423, 1, L424, 1, L425},
    {"Optional", 28, false, 0, 1, 1, 1, 1, L426, 1, L424, 1, L425},
    {"OptionalGetElement", 15, false, 1, 1, 1, 1, 1, L427, 0, NULL, 1, L152},
    {"OptionalGetElement", 18, false, 1, 1, 1, 1, 1, L194, 0, NULL, 1, L152},
    {"OptionalGetElement", 28, false, 1, 1, 1, 1, 1, L428, 0, NULL, 1, L429},
    {"OptionalHasElement", 15, false, 1, 1, 1, 1, 1, L427, 0, NULL, 1, L23},
    {"OptionalHasElement", 18, false, 0, 1, 1, 1, 1, L423, 0, NULL, 1, L23},
    {"OptionalHasElement", 28, false, 0, 1, 1, 1, 1, L426, 0, NULL, 1, L23},
    {"Or", 1, false, 2, 2, 1, 1, 2, L22, 2, L14, 1, L23},
    {"Or", 7, false, 2, 2, 1, 1, 2, L22, 0, NULL, 1, L23},
    {"PRelu", 1, false, 2, 2, 1, 1, 2, L430, 1, L1, 1, L2},
    {"PRelu", 6, false, 2, 2, 1, 1, 2, L430, 0, NULL, 1, L2},
    {"PRelu", 7, false, 2, 2, 1, 1, 2, L430, 0, NULL, 1, L2},
    {"PRelu", 9, false, 2, 2, 1, 1, 2, L431, 0, NULL, 1, L15},
    {"PRelu", 16, false, 2, 2, 1, 1, 2, L432, 0, NULL, 1, L17},
    {"Pack", 29, false, 1, 1, 1, 1, 1, L433, 5, L435, 1, L436},
    {"Pad", 1, false, 1, 1, 1, 1, 1, L218, 3, L439, 1, L2},
    {"Pad", 2, false, 1, 1, 1, 1, 1, L218, 3, L440, 1, L2},
    {"Pad", 11, false, 2, 3, 1, 1, 3, L441, 1, L442, 1, L4},
    {"Pad", 13, false, 2, 3, 1, 1, 3, L443, 1, L442, 1, L131},
    {"Pad", 18, false, 2, 4, 1, 1, 4, L444, 1, L442, 1, L131},
    {"Pad", 19, false, 2, 4, 1, 1, 4, L444, 1, L442, 1, L131},
    {"Pad", 21, false, 2, 4, 1, 1, 4, L445, 1, L442, 1, L249},
    {"Pad", 23, false, 2, 4, 1, 1, 4, L446, 1, L442, 1, L251},
    {"Pad", 24, false, 2, 4, 1, 1, 4, L447, 1, L442, 1, L253},
    {"Pad", 25, false, 2, 4, 1, 1, 4, L448, 1, L442, 1, L255},
    {"Pow", 1, false, 2, 2, 1, 1, 2, L449, 2, L14, 1, L2},
    {"Pow", 7, false, 2, 2, 1, 1, 2, L449, 0, NULL, 1, L2},
    {"Pow", 12, false, 2, 2, 1, 1, 2, L450, 0, NULL, 1, L451},
    {"Pow", 13, false, 2, 2, 1, 1, 2, L452, 0, NULL, 1, L453},
    {"Pow", 15, false, 2, 2, 1, 1, 2, L454, 0, NULL, 1, L453},
    {"QLinearConv", 10, false, 8, 9, 1, 1, 9, L455, 6, L172, 1, L456},
    {"QLinearMatMul", 10, false, 8, 8, 1, 1, 8, L457, 0, NULL, 1, L456},
    {"QLinearMatMul", 21, false, 8, 8, 1, 1, 8, L458, 0, NULL, 1, L459},
    {"QuantizeLinear", 10, false, 2, 3, 1, 1, 3, L460, 0, NULL, 1, L461},
    {"QuantizeLinear", 13, false, 2, 3, 1, 1, 3, L460, 1, L201, 1, L461},
    {"QuantizeLinear", 19, false, 2, 3, 1, 1, 3, L462, 2, L463, 1, L464},
    {"QuantizeLinear", 21, false, 2, 3, 1, 1, 3, L465, 4, L466, 1, L467},
    {"QuantizeLinear", 23, false, 2, 3, 1, 1, 3, L468, 5, L470, 1, L471},
    {"QuantizeLinear", 24, false, 2, 3, 1, 1, 3, L472, 5, L470, 1, L471},
    {"QuantizeLinear", 25, false, 2, 3, 1, 1, 3, L473, 5, L470, 1, L474},
    {"QuantizeLinear", 28, false, 2, 3, 1, 1, 3, L475, 5, L470, 1, L476},
    {"RMSNormalization", 23, false, 2, 2, 1, 1, 2, L477, 3, L344, 1, L478},
    {"RNN", 1, false, 3, 6, 0, 2, 6, L256, 7, L481, 2, L221},
    {"RNN", 7, false, 3, 6, 0, 2, 6, L256, 6, L482, 2, L221},
    {"RNN", 14, false, 3, 6, 0, 2, 6, L256, 7, L483, 2, L221},
    {"RNN", 22, false, 3, 6, 0, 2, 6, L266, 7, L483, 2, L267},
    {"RandomNormal", 1, false, 0, 0, 1, 1, 0, NULL, 5, L487, 1, L154},
    {"RandomNormal", 22, false, 0, 0, 1, 1, 0, NULL, 5, L487, 1, L217},
    {"RandomNormalLike", 1, false, 1, 1, 1, 1, 1, L194, 4, L488, 1, L154},
    {"RandomNormalLike", 22, false, 1, 1, 1, 1, 1, L198, 4, L488, 1, L217},
    {"RandomUniform", 1, false, 0, 0, 1, 1, 0, NULL, 5, L491, 1, L154},
    {"RandomUniform", 22, false, 0, 0, 1, 1, 0, NULL, 5, L491, 1, L217},
    {"RandomUniformLike", 1, false, 1, 1, 1, 1, 1, L194, 4, L492, 1, L154},
    {"RandomUniformLike", 22, false, 1, 1, 1, 1, 1, L198, 4, L492, 1, L217},
    {"Range", 11, false, 3, 3, 1, 1, 3, L493, 0, NULL, 1, L494},
    {"Range", 27, false, 3, 3, 1, 1, 3, L495, 1, L496, 1, L497},
    {"Reciprocal", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Reciprocal", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Reciprocal", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"ReduceL1", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceL1", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceL1", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceL1", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceL2", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceL2", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceL2", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceL2", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceLogSum", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceLogSum", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceLogSum", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceLogSum", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceLogSum", 28, false, 1, 2, 1, 1, 2, L504, 2, L503, 1, L9},
    {"ReduceLogSumExp", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceLogSumExp", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceLogSumExp", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceLogSumExp", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceLogSumExp", 28, false, 1, 2, 1, 1, 2, L504, 2, L503, 1, L9},
    {"ReduceMax", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMax", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMax", 12, false, 1, 1, 1, 1, 1, L505, 2, L499, 1, L506},
    {"ReduceMax", 13, false, 1, 1, 1, 1, 1, L507, 2, L499, 1, L508},
    {"ReduceMax", 18, false, 1, 2, 1, 1, 2, L509, 2, L503, 1, L508},
    {"ReduceMax", 20, false, 1, 2, 1, 1, 2, L510, 2, L503, 1, L511},
    {"ReduceMean", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMean", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMean", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceMean", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceMin", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMin", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceMin", 12, false, 1, 1, 1, 1, 1, L505, 2, L499, 1, L506},
    {"ReduceMin", 13, false, 1, 1, 1, 1, 1, L507, 2, L499, 1, L508},
    {"ReduceMin", 18, false, 1, 2, 1, 1, 2, L509, 2, L503, 1, L508},
    {"ReduceMin", 20, false, 1, 2, 1, 1, 2, L510, 2, L503, 1, L511},
    {"ReduceProd", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceProd", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceProd", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceProd", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceSum", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceSum", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceSum", 13, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"ReduceSumSquare", 1, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceSumSquare", 11, false, 1, 1, 1, 1, 1, L498, 2, L499, 1, L15},
    {"ReduceSumSquare", 13, false, 1, 1, 1, 1, 1, L500, 2, L499, 1, L17},
    {"ReduceSumSquare", 18, false, 1, 2, 1, 1, 2, L501, 2, L503, 1, L17},
    {"RegexFullMatch", 20, false, 1, 1, 1, 1, 1, L512, 1, L513, 1, L23},
    {"Relu", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Relu", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Relu", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Relu", 14, false, 1, 1, 1, 1, 1, L405, 0, NULL, 1, L406},
    {"Reshape", 1, false, 1, 1, 1, 1, 1, L218, 2, L514, 1, L2},
    {"Reshape", 5, false, 2, 2, 1, 1, 2, L515, 0, NULL, 1, L143},
    {"Reshape", 13, false, 2, 2, 1, 1, 2, L516, 0, NULL, 1, L131},
    {"Reshape", 14, false, 2, 2, 1, 1, 2, L516, 1, L518, 1, L131},
    {"Reshape", 19, false, 2, 2, 1, 1, 2, L519, 1, L518, 1, L315},
    {"Reshape", 21, false, 2, 2, 1, 1, 2, L520, 1, L518, 1, L249},
    {"Reshape", 23, false, 2, 2, 1, 1, 2, L521, 1, L518, 1, L251},
    {"Reshape", 24, false, 2, 2, 1, 1, 2, L522, 1, L518, 1, L253},
    {"Reshape", 25, false, 2, 2, 1, 1, 2, L523, 1, L518, 1, L255},
    {"Resize", 10, false, 2, 2, 1, 1, 2, L524, 1, L526, 1, L143},
    {"Resize", 11, false, 3, 4, 1, 1, 4, L527, 6, L533, 1, L143},
    {"Resize", 13, false, 1, 4, 1, 1, 4, L534, 6, L533, 1, L131},
    {"Resize", 18, false, 1, 4, 1, 1, 4, L534, 9, L537, 1, L131},
    {"Resize", 19, false, 1, 4, 1, 1, 4, L534, 9, L537, 1, L131},
    {"ReverseSequence", 10, false, 2, 2, 1, 1, 2, L538, 2, L541, 1, L143},
    {"ReverseSequence", 28, false, 2, 2, 1, 1, 2, L542, 2, L541, 1, L131},
    {"RoiAlign", 10, false, 3, 3, 1, 1, 3, L543, 5, L548, 1, L2},
    {"RoiAlign", 16, false, 3, 3, 1, 1, 3, L543, 6, L549, 1, L2},
    {"RoiAlign", 22, false, 3, 3, 1, 1, 3, L550, 6, L549, 1, L9},
    {"RotaryEmbedding", 23, false, 3, 4, 1, 1, 4, L551, 3, L554, 1, L555},
    {"Round", 11, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Round", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"STFT", 17, false, 2, 4, 1, 1, 4, L556, 1, L558, 1, L9},
    {"Scan", 8, false, 2, INT_MAX, 1, INT_MAX, 2, L559, 3, L560, 1, L152},
    {"Scan", 9, false, 1, INT_MAX, 1, INT_MAX, 1, L561, 6, L562, 1, L152},
    {"Scan", 11, false, 1, INT_MAX, 1, INT_MAX, 1, L561, 6, L562, 1, L152},
    {"Scan", 16, false, 1, INT_MAX, 1, INT_MAX, 1, L563, 6, L562, 1, L157},
    {"Scan", 19, false, 1, INT_MAX, 1, INT_MAX, 1, L564, 6, L562, 1, L158},
    {"Scan", 21, false, 1, INT_MAX, 1, INT_MAX, 1, L565, 6, L562, 1, L159},
    {"Scan", 23, false, 1, INT_MAX, 1, INT_MAX, 1, L566, 6, L562, 1, L160},
    {"Scan", 24, false, 1, INT_MAX, 1, INT_MAX, 1, L567, 6, L562, 1, L161},
    {"Scan", 25, false, 1, INT_MAX, 1, INT_MAX, 1, L568, 6, L562, 1, L162},
    {"Scatter", 9, false, 3, 3, 1, 1, 3, L569, 1, L269, 1, L143},
    {"Scatter", 11, true, 3, 3, 1, 1, 3, L569, 1, L269, 1, L143},
    {"ScatterElements", 11, false, 3, 3, 1, 1, 3, L569, 1, L269, 1, L143},
    {"ScatterElements", 13, false, 3, 3, 1, 1, 3, L570, 1, L269, 1, L131},
    {"ScatterElements", 16, false, 3, 3, 1, 1, 3, L570, 2, L572, 1, L131},
    {"ScatterElements", 18, false, 3, 3, 1, 1, 3, L570, 2, L572, 1, L131},
    {"ScatterElements", 29, false, 3, 3, 1, 1, 3, L570, 2, L572, 1, L131},
    {"ScatterND", 11, false, 3, 3, 1, 1, 3, L573, 0, NULL, 1, L143},
    {"ScatterND", 13, false, 3, 3, 1, 1, 3, L574, 0, NULL, 1, L131},
    {"ScatterND", 16, false, 3, 3, 1, 1, 3, L574, 1, L575, 1, L131},
    {"ScatterND", 18, false, 3, 3, 1, 1, 3, L574, 1, L575, 1, L131},
    {"ScatterND", 29, false, 3, 3, 1, 1, 3, L570, 1, L575, 1, L131},
    {"Selu", 1, false, 1, 1, 1, 1, 1, L0, 3, L578, 1, L2},
    {"Selu", 6, false, 1, 1, 1, 1, 1, L0, 2, L581, 1, L2},
    {"Selu", 22, false, 1, 1, 1, 1, 1, L49, 2, L581, 1, L9},
    {"SequenceAt", 11, false, 2, 2, 1, 1, 2, L582, 0, NULL, 1, L152},
    {"SequenceConstruct", 11, false, 1, INT_MAX, 1, 1, 1, L146, 0, NULL, 1, L583},
    {"SequenceEmpty", 11, false, 0, 0, 1, 1, 0, NULL, 1, L584, 1, L583},
    {"SequenceErase", 11, false, 1, 2, 1, 1, 2, L585, 0, NULL, 1, L586},
    {"SequenceInsert", 11, false, 2, 3, 1, 1, 3, L587, 0, NULL, 1, L586},
    {"SequenceLength", 11, false, 1, 1, 1, 1, 1, L149, 0, NULL, 1, L28},
    {"SequenceMap", 17, false, 1, INT_MAX, 1, INT_MAX, 2, L588, 1, L359, 1, L583},
    {"Shape", 1, false, 1, 1, 1, 1, 1, L589, 0, NULL, 1, L28},
    {"Shape", 13, false, 1, 1, 1, 1, 1, L590, 0, NULL, 1, L28},
    {"Shape", 15, false, 1, 1, 1, 1, 1, L590, 2, L592, 1, L28},
    {"Shape", 19, false, 1, 1, 1, 1, 1, L593, 2, L592, 1, L28},
    {"Shape", 21, false, 1, 1, 1, 1, 1, L594, 2, L592, 1, L28},
    {"Shape", 23, false, 1, 1, 1, 1, 1, L595, 2, L592, 1, L28},
    {"Shape", 24, false, 1, 1, 1, 1, 1, L596, 2, L592, 1, L28},
    {"Shape", 25, false, 1, 1, 1, 1, 1, L597, 2, L592, 1, L28},
    {"Shrink", 9, false, 1, 1, 1, 1, 1, L242, 2, L600, 1, L4},
    {"Sigmoid", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Sigmoid", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Sigmoid", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Sign", 9, false, 1, 1, 1, 1, 1, L242, 0, NULL, 1, L4},
    {"Sign", 13, false, 1, 1, 1, 1, 1, L601, 0, NULL, 1, L6},
    {"Sin", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Sin", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Sinh", 9, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Sinh", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Size", 1, false, 1, 1, 1, 1, 1, L589, 0, NULL, 1, L28},
    {"Size", 13, false, 1, 1, 1, 1, 1, L590, 0, NULL, 1, L28},
    {"Size", 19, false, 1, 1, 1, 1, 1, L593, 0, NULL, 1, L28},
    {"Size", 21, false, 1, 1, 1, 1, 1, L594, 0, NULL, 1, L28},
    {"Size", 23, false, 1, 1, 1, 1, 1, L595, 0, NULL, 1, L28},
    {"Size", 24, false, 1, 1, 1, 1, 1, L596, 0, NULL, 1, L28},
    {"Size", 25, false, 1, 1, 1, 1, 1, L597, 0, NULL, 1, L28},
    {"Slice", 1, false, 1, 1, 1, 1, 1, L589, 3, L602, 1, L143},
    {"Slice", 10, false, 3, 5, 1, 1, 5, L603, 0, NULL, 1, L143},
    {"Slice", 11, false, 3, 5, 1, 1, 5, L603, 0, NULL, 1, L143},
    {"Slice", 13, false, 3, 5, 1, 1, 5, L604, 0, NULL, 1, L131},
    {"Softmax", 1, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"Softmax", 11, false, 1, 1, 1, 1, 1, L7, 1, L201, 1, L2},
    {"Softmax", 13, false, 1, 1, 1, 1, 1, L8, 1, L313, 1, L9},
    {"SoftmaxCrossEntropyLoss", 12, false, 2, 3, 1, 2, 3, L605, 2, L409, 2, L221},
    {"SoftmaxCrossEntropyLoss", 13, false, 2, 3, 1, 2, 3, L606, 2, L409, 2, L267},
    {"Softplus", 1, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Softplus", 22, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Softsign", 1, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Softsign", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"SpaceToDepth", 1, false, 1, 1, 1, 1, 1, L194, 1, L195, 1, L143},
    {"SpaceToDepth", 13, false, 1, 1, 1, 1, 1, L198, 1, L195, 1, L131},
    {"SpaceToDepth", 28, false, 1, 1, 1, 1, 1, L198, 2, L197, 1, L131},
    {"Split", 1, false, 1, 2, 1, INT_MAX, 2, L607, 2, L608, 1, L2},
    {"Split", 2, false, 1, 1, 1, INT_MAX, 1, L194, 2, L609, 1, L143},
    {"Split", 11, false, 1, 1, 1, INT_MAX, 1, L194, 2, L609, 1, L143},
    {"Split", 13, false, 1, 2, 1, INT_MAX, 2, L610, 1, L269, 1, L131},
    {"Split", 18, false, 1, 2, 1, INT_MAX, 2, L610, 2, L611, 1, L131},
    {"SplitToSequence", 11, false, 1, 2, 1, 1, 2, L612, 2, L27, 1, L583},
    {"SplitToSequence", 24, false, 1, 2, 1, 1, 2, L613, 2, L27, 1, L583},
    {"Sqrt", 1, false, 1, 1, 1, 1, 1, L0, 1, L1, 1, L2},
    {"Sqrt", 6, false, 1, 1, 1, 1, 1, L0, 0, NULL, 1, L2},
    {"Sqrt", 13, false, 1, 1, 1, 1, 1, L49, 0, NULL, 1, L9},
    {"Squeeze", 1, false, 1, 1, 1, 1, 1, L589, 1, L130, 1, L143},
    {"Squeeze", 11, false, 1, 1, 1, 1, 1, L589, 1, L130, 1, L143},
    {"Squeeze", 13, false, 1, 2, 1, 1, 2, L614, 0, NULL, 1, L131},
    {"Squeeze", 21, false, 1, 2, 1, 1, 2, L615, 0, NULL, 1, L249},
    {"Squeeze", 23, false, 1, 2, 1, 1, 2, L616, 0, NULL, 1, L251},
    {"Squeeze", 24, false, 1, 2, 1, 1, 2, L617, 0, NULL, 1, L253},
    {"Squeeze", 25, false, 1, 2, 1, 1, 2, L618, 0, NULL, 1, L255},
    {"StringConcat", 20, false, 2, 2, 1, 1, 2, L619, 0, NULL, 1, L620},
    {"StringNormalizer", 10, false, 1, 1, 1, 1, 1, L512, 4, L623, 1, L620},
    {"StringSplit", 20, false, 1, 1, 2, 2, 1, L512, 2, L624, 2, L625},
    {"Sub", 1, false, 2, 2, 1, 1, 2, L10, 3, L12, 1, L2},
    {"Sub", 6, false, 2, 2, 1, 1, 2, L13, 2, L14, 1, L15},
    {"Sub", 7, false, 2, 2, 1, 1, 2, L13, 0, NULL, 1, L15},
    {"Sub", 13, false, 2, 2, 1, 1, 2, L16, 0, NULL, 1, L17},
    {"Sub", 14, false, 2, 2, 1, 1, 2, L18, 0, NULL, 1, L6},
    {"Sum", 1, false, 1, INT_MAX, 1, 1, 1, L371, 1, L1, 1, L2},
    {"Sum", 6, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Sum", 8, false, 1, INT_MAX, 1, 1, 1, L371, 0, NULL, 1, L2},
    {"Sum", 13, false, 1, INT_MAX, 1, 1, 1, L389, 0, NULL, 1, L9},
    {"SwiGLU", 28, false, 2, 2, 1, 1, 2, L275, 1, L127, 1, L9},
    {"Swish", 24, false, 1, 1, 1, 1, 1, L49, 1, L127, 1, L9},
    {"Tan", 7, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Tan", 22, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"Tanh", 1, false, 1, 1, 1, 1, 1, L7, 1, L1, 1, L2},
    {"Tanh", 6, false, 1, 1, 1, 1, 1, L7, 0, NULL, 1, L2},
    {"Tanh", 13, false, 1, 1, 1, 1, 1, L8, 0, NULL, 1, L9},
    {"TensorScatter", 24, false, 2, 3, 1, 1, 3, L626, 2, L628, 1, L253},
    {"TfIdfVectorizer", 9, false, 1, 1, 1, 1, 1, L629, 9, L630, 1, L631},
    {"ThresholdedRelu", 10, false, 1, 1, 1, 1, 1, L0, 1, L127, 1, L2},
    {"ThresholdedRelu", 22, false, 1, 1, 1, 1, 1, L49, 1, L127, 1, L9},
    {"Tile", 1, false, 3, 3, 1, 1, 3, L632, 0, NULL, 1, L2},
    {"Tile", 6, false, 2, 2, 1, 1, 2, L633, 0, NULL, 1, L143},
    {"Tile", 13, false, 2, 2, 1, 1, 2, L634, 0, NULL, 1, L131},
    {"TopK", 1, false, 1, 1, 2, 2, 1, L0, 2, L635, 2, L376},
    {"TopK", 10, false, 2, 2, 2, 2, 2, L636, 1, L313, 2, L376},
    {"TopK", 11, false, 2, 2, 2, 2, 2, L637, 3, L640, 2, L641},
    {"TopK", 24, false, 2, 2, 2, 2, 2, L642, 3, L640, 2, L643},
    {"Transpose", 1, false, 1, 1, 1, 1, 1, L589, 1, L644, 1, L143},
    {"Transpose", 13, false, 1, 1, 1, 1, 1, L590, 1, L644, 1, L131},
    {"Transpose", 21, false, 1, 1, 1, 1, 1, L594, 1, L644, 1, L249},
    {"Transpose", 23, false, 1, 1, 1, 1, 1, L595, 1, L644, 1, L251},
    {"Transpose", 24, false, 1, 1, 1, 1, 1, L596, 1, L644, 1, L253},
    {"Transpose", 25, false, 1, 1, 1, 1, 1, L597, 1, L644, 1, L255},
    {"Trilu", 14, false, 1, 2, 1, 1, 2, L645, 1, L647, 1, L131},
    {"Unique", 11, false, 1, 1, 1, 4, 1, L415, 2, L648, 4, L649},
    {"Unique", 28, false, 1, 1, 1, 4, 1, L416, 2, L648, 4, L650},
    {"Unpack", 29, false, 2, 2, 1, 1, 2, L651, 4, L652, 1, L321},
    {"Unsqueeze", 1, false, 1, 1, 1, 1, 1, L589, 1, L653, 1, L143},
    {"Unsqueeze", 11, false, 1, 1, 1, 1, 1, L589, 1, L653, 1, L143},
    {"Unsqueeze", 13, false, 2, 2, 1, 1, 2, L654, 0, NULL, 1, L131},
    {"Unsqueeze", 21, false, 2, 2, 1, 1, 2, L655, 0, NULL, 1, L249},
    {"Unsqueeze", 23, false, 2, 2, 1, 1, 2, L656, 0, NULL, 1, L251},
    {"Unsqueeze", 24, false, 2, 2, 1, 1, 2, L657, 0, NULL, 1, L253},
    {"Unsqueeze", 25, false, 2, 2, 1, 1, 2, L658, 0, NULL, 1, L255},
    {"Upsample", 1, false, 1, 1, 1, 1, 1, L659, 3, L660, 1, L661},
    {"Upsample", 7, false, 1, 1, 1, 1, 1, L415, 2, L662, 1, L143},
    {"Upsample", 9, false, 2, 2, 1, 1, 2, L524, 1, L526, 1, L143},
    {"Upsample", 10, true, 2, 2, 1, 1, 2, L524, 1, L526, 1, L143},
    {"Where", 9, false, 3, 3, 1, 1, 3, L663, 0, NULL, 1, L664},
    {"Where", 16, false, 3, 3, 1, 1, 3, L665, 0, NULL, 1, L666},
    {"Xor", 1, false, 2, 2, 1, 1, 2, L22, 2, L14, 1, L23},
    {"Xor", 7, false, 2, 2, 1, 1, 2, L22, 0, NULL, 1, L23},
    {"ai.onnx.ml.ArrayFeatureExtractor", 1, false, 2, 2, 1, 1, 2, L667, 0, NULL, 1, L668},
    {"ai.onnx.ml.Binarizer", 1, false, 1, 1, 1, 1, 1, L669, 1, L671, 1, L672},
    {"ai.onnx.ml.CastMap", 1, false, 1, 1, 1, 1, 1, L673, 3, L677, 1, L678},
    {"ai.onnx.ml.CategoryMapper", 1, false, 1, 1, 1, 1, 1, L679, 4, L682, 1, L683},
    {"ai.onnx.ml.DictVectorizer", 1, false, 1, 1, 1, 1, 1, L673, 2, L684, 1, L685},
    {"ai.onnx.ml.FeatureVectorizer", 1, false, 1, INT_MAX, 1, 1, 1, L669, 1, L686, 1, L631},
    {"ai.onnx.ml.Imputer", 1, false, 1, 1, 1, 1, 1, L669, 4, L689, 1, L672},
    {"ai.onnx.ml.LabelEncoder", 1, false, 1, 1, 1, 1, 1, L679, 3, L690, 1, L683},
    {"ai.onnx.ml.LabelEncoder", 2, false, 1, 1, 1, 1, 1, L691, 9, L693, 1, L678},
    {"ai.onnx.ml.LabelEncoder", 4, false, 1, 1, 1, 1, 1, L694, 12, L695, 1, L696},
    {"ai.onnx.ml.LinearClassifier", 1, false, 1, 1, 2, 2, 1, L669, 6, L699, 2, L700},
    {"ai.onnx.ml.LinearRegressor", 1, false, 1, 1, 1, 1, 1, L669, 4, L702, 1, L631},
    {"ai.onnx.ml.Normalizer", 1, false, 1, 1, 1, 1, 1, L669, 1, L704, 1, L631},
    {"ai.onnx.ml.OneHotEncoder", 1, false, 1, 1, 1, 1, 1, L705, 3, L707, 1, L631},
    {"ai.onnx.ml.SVMClassifier", 1, false, 1, 1, 2, 2, 1, L669, 11, L709, 2, L700},
    {"ai.onnx.ml.SVMRegressor", 1, false, 1, 1, 1, 1, 1, L669, 8, L712, 1, L631},
    {"ai.onnx.ml.Scaler", 1, false, 1, 1, 1, 1, 1, L669, 2, L713, 1, L631},
    {"ai.onnx.ml.TreeEnsemble", 5, false, 1, 1, 1, 1, 1, L0, 16, L716, 1, L2},
    {"ai.onnx.ml.TreeEnsembleClassifier", 1, false, 1, 1, 2, 2, 1, L669, 17, L717, 2, L700},
    {"ai.onnx.ml.TreeEnsembleClassifier", 3, false, 1, 1, 2, 2, 1, L669, 21, L718, 2, L700},
    {"ai.onnx.ml.TreeEnsembleClassifier", 5, true, 1, 1, 2, 2, 1, L669, 21, L718, 2, L700},
    {"ai.onnx.ml.TreeEnsembleRegressor", 1, false, 1, 1, 1, 1, 1, L669, 17, L720, 1, L631},
    {"ai.onnx.ml.TreeEnsembleRegressor", 3, false, 1, 1, 1, 1, 1, L669, 21, L721, 1, L631},
    {"ai.onnx.ml.TreeEnsembleRegressor", 5, true, 1, 1, 1, 1, 1, L669, 21, L721, 1, L631},
    {"ai.onnx.ml.ZipMap", 1, false, 1, 1, 1, 1, 1, L125, 2, L722, 1, L583},
    {"ai.onnx.preview.FlexAttention", 1, false, 3, 3, 1, 1, 3, L723, 4, L724, 1, L9},
    {"ai.onnx.preview.training.Adagrad", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L725, 3, L729, 1, L730},
    {"ai.onnx.preview.training.Adam", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L725, 5, L734, 1, L730},
    {"ai.onnx.preview.training.Gradient", 1, false, 1, INT_MAX, 1, INT_MAX, 1, L735, 3, L736, 1, L154},
    {"ai.onnx.preview.training.Momentum", 1, false, 3, INT_MAX, 1, INT_MAX, 3, L725, 4, L737, 1, L730},
};

const size_t SCHEMA_COUNT = COUNT_OF(SCHEMAS);
