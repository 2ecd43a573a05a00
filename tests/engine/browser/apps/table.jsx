export default function Table({ tides }) {
  return (
    <table>
      <thead>
        <tr><th>Day</th><th>Height</th></tr>
      </thead>
      <tbody>
        {tides.map(({ day, height }) => <tr key={day}><td>{day}</td><td>{height}</td></tr>)}
      </tbody>
    </table>
  );
}
