apiVersion: v2
name: traefik
description: The sandbox's stand-in for Traefik's chart. It reads the same values, as far as the platform sets them.
version: 41.3.0
