// What the three.js examples start from: a lit scene that fills the window. Nothing here is about collisions.
import * as THREE from 'three';

export function createView() {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 100);
  const resize = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();

  const sun = new THREE.DirectionalLight('white', 1.8);
  sun.position.set(6, 14, 9);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.04;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -14, right: 14, top: 14, bottom: -14 });
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('white', '#9a917c', 1.6));
  scene.background = new THREE.Color('#f3efe6');
  return { renderer, scene, camera };
}

export function createMesh(geometry, color, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export const createBlock = (size, color, position) => createMesh(new THREE.BoxGeometry(...size), color, position);
