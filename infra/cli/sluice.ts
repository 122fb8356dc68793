#!/usr/bin/env node
import module from 'node:module';

// From Node 22 on, this keeps compiled code between commands. It must come before anything else is loaded.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
await import('./main.ts');
