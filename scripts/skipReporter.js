// Names the tests that were skipped for want of a program. Others that are skipped belong to the other store, or to sample files.
import { relative } from 'node:path';

const MOST_FILES_NAMED = 4;

function filesOf(tests) {
  const files = [...new Set(tests.map(({ module }) => relative('.', module.moduleId)))].sort();
  const more = files.length - MOST_FILES_NAMED;
  return [...files.slice(0, MOST_FILES_NAMED), ...(more > 0 ? [`and ${more} more`] : [])];
}

export default class SkipReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const notes = new Set(skipped.map((test) => test.result().note));
    for (const note of [...notes].filter((each) => each?.endsWith('is not on PATH')).sort()) {
      const tests = skipped.filter((test) => test.result().note === note);
      console.log([`Skipped ${tests.length}, as ${note}:`, ...filesOf(tests)].join('\n  '));
    }
  }
}
