using System.Collections;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using Driftlands.Client;
using Driftlands.Client.Wire;

namespace Probe;

/// <summary>
/// Messages and mirrors as the kit's plain data. It finds them by reflection, so that a new one needs nothing here.
/// </summary>
static class Plain
{
    private delegate T Reading<T>(ref WireReader reader);

    public static object RoundTrip(JsonNode golden)
    {
        var type = typeof(IMessage).Assembly.GetType($"Driftlands.Client.Wire.{golden["name"]}", throwOnError: true)!;
        var read = typeof(Plain).GetMethod(nameof(Read), BindingFlags.NonPublic | BindingFlags.Static)!
            .MakeGenericMethod(type);
        var message = (IMessage)read.Invoke(null, [Convert.FromHexString((string)golden["bytes"]!)])!;
        var writer = new WireWriter();
        message.Write(writer);
        return new { kind = message.Tag, fields = Of(message), bytes = Of(writer.Written) };
    }

    public static Dictionary<string, object?[]> Rows(Mirror mirror) => typeof(Rows).GetProperties()
        .Select(table => (table.Name, Rows: RowsOf(table.GetValue(mirror.Rows)!).Select(Of).ToArray()))
        .Where(table => table.Rows.Length > 0)
        .ToDictionary(table => table.Name, table => table.Rows);

    public static object Bag(Mirror mirror) =>
        mirror.Bag.Select(stack => new long[] { stack.Item, stack.Count, stack.Gear }).ToArray();

    public static object Lands(Mirror mirror) =>
        mirror.Rows.LandRow.Select(row => mirror.Lands.At(row.Socket)).Where(land => land != null)
            .OrderBy(land => land!.Socket).Select(land => new[] { land!.Socket, land.Epoch, land.Cycle }).ToArray();

    public static object? Of(object? value) => value switch
    {
        null or string or bool or double or long => value,
        PlayerId id => id.ToString(),
        ReadOnlyMemory<byte> bytes => Convert.ToHexString(bytes.Span).ToLowerInvariant(),
        Point point => new[] { point.X, point.Y },
        IConvertible number => number.ToDouble(null),
        IEnumerable list => list.Cast<object>().Select(Of).ToArray(),
        _ => value.GetType().GetProperties().ToDictionary(field => KeyOf(field), field => Of(field.GetValue(value))),
    };

    private static string KeyOf(PropertyInfo field) =>
        JsonNamingPolicy.SnakeCaseLower.ConvertName(
            field.Name == $"{field.DeclaringType!.Name}Value" ? field.DeclaringType.Name : field.Name);

    private static IEnumerable<object> RowsOf(object table) =>
        (table as IEnumerable ?? new[] { table.GetType().GetProperty("Row")!.GetValue(table) }).OfType<object>();

    private static T Read<T>(byte[] bytes)
    {
        var reader = new WireReader(bytes);
        var message = typeof(T).GetMethod("Read")!.CreateDelegate<Reading<T>>()(ref reader);
        return reader.Left == 0
            ? message
            : throw new InvalidDataException($"{typeof(T).Name} left {reader.Left} bytes unread");
    }
}
