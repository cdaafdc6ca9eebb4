/** Each command with the arguments that it needs, and each of its flags. */
export const commandLine = (program) =>
  program.commands.flatMap((command) => {
    const needed = command.registeredArguments.filter(({ required }) => required);
    return [
      `waybill ${command.name()}${' ARGUMENT'.repeat(needed.length)}`,
      ...command.options.map(
        ({ long, required }) => `waybill ${command.name()} ${long}${required ? ' VALUE' : ''}`,
      ),
    ];
  });
