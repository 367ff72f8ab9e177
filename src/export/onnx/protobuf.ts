// The messages of onnx.proto that a model needs. The numbers are their field numbers there.
import { PbfWriter } from "pbf";

export const elementTypes = { float: 1, int32: 6, int64: 7, string: 8, bool: 9, double: 11 };
export type ElementType = keyof typeof elementTypes;

export interface Tensor {
  readonly values: Float32Array | Float64Array | Int32Array | Uint8Array | BigInt64Array | readonly string[];
  readonly shape: readonly number[];
}

export type Attribute =
  number | string | Tensor | { readonly ints: number[] } | { readonly strings: readonly string[] };

export interface Node {
  /** An operator of the default domain, or "ai.onnx.ml.<name>". */
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly output: string;
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** An input or output of the graph. A string in its shape names a free dimension. */
export interface Port {
  readonly name: string;
  readonly type: ElementType;
  readonly shape: readonly (number | string)[];
  readonly description: string;
}

export interface OnnxModel {
  readonly producerVersion: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly constants: ReadonlyMap<string, Tensor>;
  readonly nodes: readonly Node[];
  readonly metadata: Readonly<Record<string, string>>;
}

const irVersion = 8;
const machineLearning = "ai.onnx.ml";
/** The oldest sets that hold tree thresholds in double precision. */
const operatorSets = { "": 16, [machineLearning]: 3 };
const attributeTypes = { int: 2, string: 3, tensor: 4, ints: 7, strings: 8 };

function message(writer: PbfWriter, field: number, write: () => void): void {
  writer.writeMessage(field, write, undefined);
}

export function elementTypeOf({ values }: Pick<Tensor, "values">): ElementType {
  if (values instanceof Float32Array) return "float";
  if (values instanceof Float64Array) return "double";
  if (values instanceof Int32Array) return "int32";
  if (values instanceof Uint8Array) return "bool";
  return values instanceof BigInt64Array ? "int64" : "string";
}

function writeTensor(writer: PbfWriter, name: string, { values, shape }: Tensor): void {
  for (const length of shape) writer.writeVarintField(1, length);
  writer.writeVarintField(2, elementTypes[elementTypeOf({ values })]);
  writer.writeStringField(8, name);
  if (ArrayBuffer.isView(values)) {
    writer.writeBytesField(9, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  } else for (const text of values) writer.writeStringField(6, text);
}

function writeAttribute(writer: PbfWriter, name: string, value: Attribute): void {
  const declare = (type: keyof typeof attributeTypes) => writer.writeVarintField(20, attributeTypes[type]);
  writer.writeStringField(1, name);
  if (typeof value === "number") {
    declare("int");
    writer.writeVarintField(3, value);
  } else if (typeof value === "string") {
    declare("string");
    writer.writeStringField(4, value);
  } else if ("ints" in value) {
    declare("ints");
    writer.writePackedVarint(8, value.ints);
  } else if ("strings" in value) {
    declare("strings");
    for (const text of value.strings) writer.writeStringField(9, text);
  } else {
    declare("tensor");
    message(writer, 5, () => writeTensor(writer, name, value));
  }
}

function writeNode(writer: PbfWriter, { operator, inputs, output, attributes }: Node): void {
  for (const input of inputs) writer.writeStringField(1, input);
  writer.writeStringField(2, output);
  writer.writeStringField(4, operator.replace(`${machineLearning}.`, ""));
  for (const [name, value] of Object.entries(attributes)) {
    message(writer, 5, () => writeAttribute(writer, name, value));
  }
  if (operator.startsWith(machineLearning)) writer.writeStringField(7, machineLearning);
}

function writePort(writer: PbfWriter, { name, type, shape, description }: Port): void {
  const writeShape = () => {
    for (const length of shape) {
      message(writer, 1, () =>
        typeof length === "number" ? writer.writeVarintField(1, length) : writer.writeStringField(2, length),
      );
    }
  };
  const writeTensorType = () => {
    writer.writeVarintField(1, elementTypes[type]);
    message(writer, 2, writeShape);
  };
  writer.writeStringField(1, name);
  message(writer, 2, () => message(writer, 1, writeTensorType));
  writer.writeStringField(3, description);
}

function writeGraph(writer: PbfWriter, { nodes, constants, inputs, outputs }: OnnxModel): void {
  for (const node of nodes) message(writer, 1, () => writeNode(writer, node));
  writer.writeStringField(2, "darwinfit");
  for (const [name, tensor] of constants) message(writer, 5, () => writeTensor(writer, name, tensor));
  for (const port of inputs) message(writer, 11, () => writePort(writer, port));
  for (const port of outputs) message(writer, 12, () => writePort(writer, port));
}

export function encodeModel(model: OnnxModel): Uint8Array {
  const writer = new PbfWriter();
  writer.writeVarintField(1, irVersion);
  writer.writeStringField(2, "darwinfit");
  writer.writeStringField(3, model.producerVersion);
  message(writer, 7, () => writeGraph(writer, model));
  for (const [domain, version] of Object.entries(operatorSets)) {
    message(writer, 8, () => {
      writer.writeStringField(1, domain);
      writer.writeVarintField(2, version);
    });
  }
  for (const [key, value] of Object.entries(model.metadata)) {
    message(writer, 14, () => {
      writer.writeStringField(1, key);
      writer.writeStringField(2, value);
    });
  }
  return writer.finish().slice();
}
