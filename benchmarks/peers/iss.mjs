// Drives Interactive Sudoku Solver, whose folder is the argument. Each line in is a job, and each line out its answer.
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

globalThis.self = globalThis;
globalThis.VERSION_PARAM = '';
const { SimpleSolver } = await import(pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`));

const TASKS = {
  solve: (solver, text) => solver.uniqueSolution(text),
  count: (solver, text) => solver.countSolutions(text, 1_000_000),
  candidates: (solver, text) => solver.trueCandidates(text),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { task, text } = JSON.parse(line);
  const before = process.cpuUsage();
  const start = performance.now();
  const answer = TASKS[task](new SimpleSolver(), text);
  const wall = (performance.now() - start) / 1e3;
  const { user, system } = process.cpuUsage(before);
  // CPU time includes node's helper threads, and wall time other programs, so the lesser is the fair one.
  console.log(JSON.stringify({ seconds: Math.min(wall, (user + system) / 1e6), answer: String(answer) }));
}
