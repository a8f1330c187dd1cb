import ts from 'typescript';

export const isAccess = (node) => ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

export const isAssignment = ({ operatorToken: { kind } }) =>
  kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;

/** The offset of each double in a record of this size. */
export const wordsOf = (size) => Array.from({ length: size / 8 }, (_, i) => 8 * i);

/** A node's own text, with each of its children replaced by what `emit` makes of it. */
export function splice(node, emit) {
  const { text } = node.getSourceFile();
  let result = '';
  let at = node.getStart();
  node.forEachChild((child) => {
    result += text.slice(at, child.getStart()) + emit(child);
    at = child.end;
  });
  return result + text.slice(at, node.end);
}

/** Where a name is declared, through any imports and exports. */
export function declarationOf(checker, name) {
  const symbol = checker.getSymbolAtLocation(name);
  return (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations[0];
}
