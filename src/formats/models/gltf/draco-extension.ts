// A module of its own, so that a bundle loads this one extension on demand and none of the others.
export { KHRDracoMeshCompression } from '@gltf-transform/extensions';
