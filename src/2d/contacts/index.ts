export { type ContactOptions, type ContactPoint, contacts, type Manifold } from './contacts.js';
