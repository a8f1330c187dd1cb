import { expect, test } from 'vitest';
import { callUser, ContextStack } from '../../src/core/context-stack.js';

test('user code gets a context of its own, and the outer one comes back even if it throws', () => {
  const stack = new ContextStack(() => ({}));
  const outer = stack.current();
  expect(callUser(() => stack.current(), null)).not.toBe(outer);
  expect(() => callUser(() => expect.fail('thrown'), null)).toThrow('thrown');
  expect(stack.current()).toBe(outer);
});
