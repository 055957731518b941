# Runs the hybrid engine's cross-encoder on a GPU.
services:
  entailment:
    build:
      target: cuda
    environment:
      DENOTA_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
