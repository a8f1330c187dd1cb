// Keeps small local records in variables rather than in memory, which is what makes vector arithmetic fast.
//
// A function that is handed such a record is expanded in place, or, if it returns a value, copied to take the fields
// one by one. A record whose address is needed after all stays in memory, and its function is written again.
import ts from 'typescript';
import { Lowering } from './lower.js';
import { declarationOf, isAccess, wordsOf } from './syntax.js';

const MOST_BYTES = 128;

/** Thrown with the `local()` call whose record needs an address. */
class Escape extends Error {
  constructor(local) {
    super();
    this.local = local;
  }
}

const shifted = (place, offset, kind = 'f64') => ({ ...place, kind, offset: place.offset + offset });

export class RegisterLowering extends Lowering {
  #escaped = new Set();
  /** What each parameter or variable stands for: a name, or a place within a record in variables. */
  #scope = new Map();
  #isExpanding = false;
  #count = 0;

  topLevel(node) {
    for (;;) {
      try {
        return this.#within(new Map(), false, () => super.topLevel(node));
      } catch (error) {
        if (!(error instanceof Escape)) throw error;
        this.#escaped.add(error.local);
      }
    }
  }

  #within(scope, isExpanding, write) {
    const outer = [this.#scope, this.#isExpanding];
    [this.#scope, this.#isExpanding] = [scope, isExpanding];
    try {
      return write();
    } finally {
      [this.#scope, this.#isExpanding] = outer;
    }
  }

  #bindingOf(node) {
    const { checker } = this.layout;
    return (
      ts.isIdentifier(node) &&
      checker.getSymbolAtLocation(node)?.declarations &&
      this.#scope.get(declarationOf(checker, node))
    );
  }

  /** The place of an expression that is, or is part of, a record in variables. */
  #registersOf(node) {
    if (!isAccess(node)) return this.#bindingOf(node)?.local && this.#bindingOf(node);
    const outer = this.#registersOf(node.expression);
    if (!outer) return undefined;
    if (!ts.isPropertyAccessExpression(node)) throw new Escape(outer.local);
    const { kind, offset } = this.layout.recordOf(node.expression).fields.get(node.name.text);
    return shifted(outer, offset, kind);
  }

  place(node, emit) {
    return this.#registersOf(node) || super.place(node, emit);
  }

  read(place) {
    if (!place.local) return super.read(place);
    if (place.kind === 'record') throw new Escape(place.local);
    return `${place.name}$${place.offset}`;
  }

  write(place, operator, value) {
    if (!place.local) return super.write(place, operator, value);
    if (place.isCopy) throw new Escape(place.local);
    return `${this.read(place)} ${operator}= ${value}`;
  }

  emit(node) {
    const binding = this.#bindingOf(node);
    if (binding) return binding.local ? this.read(binding) : binding;
    if (ts.isVariableStatement(node)) return this.#declare(node.declarationList.declarations[0]) ?? super.emit(node);
    if (ts.isReturnStatement(node) && this.#isExpanding) return 'break;';
    const call = ts.isExpressionStatement(node) ? node.expression : node;
    const places = ts.isCallExpression(call) ? call.arguments.map((argument) => this.#recordIn(argument)) : [];
    if (!places.some(Boolean)) return super.emit(node);
    const name = call.expression.getText();
    if (name === 'assign' || name === 'reset') return `{ ${this.#wholeRecord(call, places)} }`;
    const callee = declarationOf(this.layout.checker, call.expression);
    const isPlain = callee.body && !callee.body.getText().includes(`${name}(`) && !returnsFromLoop(callee.body);
    if (!isPlain) throw new Escape(places.find(Boolean).local);
    if (callee.type.kind === ts.SyntaxKind.VoidKeyword) return this.#expand(callee, call, places);
    return this.#callCopy(callee, call, places) + (call === node ? '' : ';');
  }

  #recordIn(node) {
    const place = this.#registersOf(node);
    return place?.kind === 'record' ? place : undefined;
  }

  #declare(node) {
    const { name, initializer } = node;
    if (!initializer) return undefined;
    if (ts.isCallExpression(initializer) && initializer.expression.getText() === 'local' && ts.isIdentifier(name)) {
      const { size, hasOnlyDoubles } = this.layout.recordOf(initializer.typeArguments[0]);
      if (!hasOnlyDoubles || size > MOST_BYTES || this.#escaped.has(initializer)) return undefined;
      const place = { local: initializer, name: `${name.text}$${this.#count++}`, kind: 'record', offset: 0 };
      this.#scope.set(node, place);
      return `let ${wordsOf(size).map((at) => `${this.read(shifted(place, at))}: ${this.target.type('f64')} = 0`)};`;
    }
    const place = this.#recordIn(initializer);
    if (!place) return undefined;
    if (ts.isIdentifier(name)) return (this.#scope.set(node, place), '');
    const { fields } = this.layout.recordOf(initializer);
    const bind = (element) => {
      const { kind, offset } = fields.get(element.name.text);
      if (kind !== 'record') return `const ${element.name.text} = ${this.read(shifted(place, offset))};`;
      return (this.#scope.set(element, shifted(place, offset, kind)), '');
    };
    return name.elements.map(bind).join(' ');
  }

  #wholeRecord({ arguments: records }, places) {
    const [to, from] = records.map((record, i) => places[i] ?? { base: `(${this.emit(record)})`, offset: 0 });
    const move = (at) => `${this.write(shifted(to, at), '', from ? this.read(shifted(from, at)) : '0')};`;
    return wordsOf(this.layout.recordOf(records[0]).size).map(move).join(' ');
  }

  #expand(callee, call, places) {
    const scope = new Map();
    const heads = callee.parameters.map((parameter, i) => {
      const name = `${parameter.name.text}$${this.#count++}`;
      scope.set(parameter, places[i] ?? name);
      return places[i] ? '' : `const ${name}: ${this.type(parameter.type)} = ${this.emit(call.arguments[i])};`;
    });
    const body = this.#within(scope, true, () => this.emit(callee.body));
    return `{ ${heads.join(' ')} ${/\breturn\b/.test(callee.body.getText()) ? `do ${body} while (false);` : body} }`;
  }

  #callCopy(callee, call, places) {
    const scope = new Map();
    const [parameters, values] = [[], []];
    callee.parameters.forEach((parameter, i) => {
      if (!places[i]) {
        parameters.push(`${parameter.name.text}: ${this.type(parameter.type)}`);
        values.push(this.emit(call.arguments[i]));
        return;
      }
      const copy = { ...places[i], name: parameter.name.text, offset: 0, isCopy: true };
      scope.set(parameter, copy);
      for (const at of wordsOf(this.layout.recordOf(parameter.type).size)) {
        parameters.push(`${this.read(shifted(copy, at))}: ${this.target.type('f64')}`);
        values.push(this.read(shifted(places[i], at)));
      }
    });
    const name = `${callee.name.text}$${places.map((place) => +Boolean(place)).join('')}`;
    const head = `function ${name}(${parameters.join(', ')}): ${this.type(callee.type)}`;
    if (!this.helpers.has(name))
      this.helpers.set(
        name,
        this.#within(scope, false, () => this.define(head, callee)),
      );
    return `${name}(${values.join(', ')})`;
  }
}

function returnsFromLoop(node, isInLoop = false) {
  if (ts.isReturnStatement(node)) return isInLoop && !node.expression;
  return (
    node.forEachChild((child) => returnsFromLoop(child, isInLoop || ts.isIterationStatement(node, false))) ?? false
  );
}
