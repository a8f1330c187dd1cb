export { compound, type Part } from './compound.js';
