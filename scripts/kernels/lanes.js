// Rewrites a function of one wide record as a function of two, in which every double is an f64x2.
import ts from 'typescript';
import { fail, LANE_BYTES } from './layout.js';
import { declarationOf, isAccess, isAssignment, splice } from './syntax.js';
import { LANE_OPERATIONS } from './targets.js';

const LANES = [0, 1];

export class LaneWriter {
  constructor(lowering) {
    this.lowering = lowering;
    this.layout = lowering.layout;
  }

  /** Adds the wide form of the function with this name, and returns its own name. */
  widen(name) {
    const { lowering, layout } = this;
    const node = declarationOf(layout.checker, name);
    const typeOf = (type) => (layout.scalarOf(type) === 'f64' ? 'v128' : lowering.type(type));
    const wide = `${name.text}$wide`;
    lowering.helpers.set(wide, `@inline function ${wide}${lowering.signature(node, typeOf)} ${this.#emit(node.body)}`);
    return wide;
  }

  #emit(node) {
    if (ts.isVariableDeclaration(node)) return this.#declare(node);
    if (ts.isReturnStatement(node) && node.expression) return `return ${this.#lanes(node.expression)};`;
    if (ts.isBinaryExpression(node) && isAssignment(node) && this.#isLanes(node.left)) return this.#assign(node);
    if (ts.isCallExpression(node) && node.expression.getText() === 'anyLane') {
      return `v128.any_true(${this.#lanes(node.arguments[0])})`;
    }
    if (node.operator === ts.SyntaxKind.ExclamationToken) return `!${this.#emit(node.operand)}`;
    return ts.isExpression(node) ? this.lowering.emit(node) : splice(node, (child) => this.#emit(child));
  }

  #declare({ name, initializer }) {
    if (!ts.isObjectBindingPattern(name)) {
      return `${name.text} = ${this.#isLanes(initializer) ? this.#lanes(initializer) : this.lowering.emit(initializer)}`;
    }
    const { fields, isWide } = this.layout.recordOf(initializer);
    if (!isWide) fail(name, 'in lanes, only a wide record can be destructured');
    const base = this.lowering.emit(initializer);
    const bind = ({ name: { text } }) => {
      const { kind, offset } = fields.get(text);
      if (kind === 'f64') return `${text} = v128.load(${base}, ${offset})`;
      if (kind === 'record') return `${text} = ${base} + ${offset}`;
      return LANES.map((lane) => `${text}$${lane} = i32.load(${base}, ${offset + LANE_BYTES * lane})`).join(', ');
    };
    return name.elements.map(bind).join(', ');
  }

  /** Whether an expression has a value of its own in each lane. */
  #isLanes(node) {
    const { layout } = this;
    if (isAccess(node)) return this.lowering.place(node).kind === 'f64';
    if (ts.isCallExpression(node)) return true;
    if (!ts.isIdentifier(node)) return node.forEachChild((child) => this.#isLanes(child)) ?? false;
    const declared = declarationOf(layout.checker, node);
    if (ts.isParameter(declared)) return layout.scalarOf(declared.type) === 'f64';
    if (ts.isBindingElement(declared)) return (layout.checker.getTypeAtLocation(node).flags & ts.TypeFlags.Number) > 0;
    return !ts.isSourceFile(declared.parent.parent.parent) && this.#isLanes(declared.initializer);
  }

  #lanes(node) {
    if (!this.#isLanes(node)) return `f64x2.splat(${this.lowering.emit(node)})`;
    if (ts.isIdentifier(node)) return node.text;
    if (ts.isParenthesizedExpression(node)) return this.#lanes(node.expression);
    if (ts.isPrefixUnaryExpression(node)) return `f64x2.neg(${this.#lanes(node.operand)})`;
    if (ts.isBinaryExpression(node)) return this.#operate(node, node.operatorToken.getText(), [node.left, node.right]);
    if (isAccess(node)) {
      const [first, second] = this.#places(node);
      if (!second) return `v128.load(${first.base}, ${first.offset})`;
      return `v128.load64_lane(${second.base}, v128.load64_zero(${first.base}, ${first.offset}), 1, ${second.offset})`;
    }
    if (!ts.isCallExpression(node)) fail(node, 'this has no form in lanes');
    const name = node.expression.getText();
    if (name in LANE_OPERATIONS) return this.#operate(node, name, node.arguments);
    const pass = (argument) => (this.#isRecord(argument) ? this.lowering.emit(argument) : this.#lanes(argument));
    return `${this.widen(node.expression)}(${node.arguments.map(pass)})`;
  }

  #isRecord(node) {
    return this.layout.declarationOf(node) !== undefined;
  }

  #operate(node, name, operands) {
    const operation = LANE_OPERATIONS[name] ?? fail(node, 'this has no form in lanes');
    return `f64x2.${operation}(${operands.map((operand) => this.#lanes(operand))})`;
  }

  /** One place for a field of a wide record, or one for each lane if it is reached through an address in such a record. */
  #places(node) {
    if (this.layout.declarationOf(node.expression) && this.layout.recordOf(node.expression).isWide) {
      return [this.lowering.place(node)];
    }
    return LANES.map((lane) => this.lowering.place(node, (root) => `${root.text}$${lane}`));
  }

  #assign({ left, right, operatorToken }) {
    const operator = operatorToken.getText().slice(0, -1);
    const value = operator ? this.#operate(left, operator, [left, right]) : this.#lanes(right);
    if (ts.isIdentifier(left)) return `${left.text} = ${value}`;
    const places = this.#places(left);
    if (places.length === 1) return `v128.store(${places[0].base}, ${value}, ${places[0].offset})`;
    const stores = places.map(({ base, offset }, lane) => `v128.store64_lane(${base}, $value, ${lane}, ${offset});`);
    return `{ const $value = ${value}; ${stores.join(' ')} }`;
  }
}
