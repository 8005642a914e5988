#!/usr/bin/env node
// The entry point of the command. The compile cache applies only to modules that load after it is enabled.

import { enableCompileCache } from 'node:module'

// Node's default is in the shared temporary directory, where another user could plant bytecode.
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env
const cacheDirectory = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`)
// It never throws: if the directory is not writable, the command runs without a cache.
if (cacheDirectory) enableCompileCache(`${cacheDirectory}/tablefold`)

const { runProgram } = await import('./program')
void runProgram(process.argv.slice(2))
