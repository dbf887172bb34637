"""Teaches a small network exclusive or."""

import platform

import torch

print(platform.machine(), torch.__version__)
print(torch.rand(5, 3))

torch.manual_seed(1)
inputs = torch.tensor([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
labels = torch.tensor([0, 1, 1, 0])
network = torch.nn.Sequential(torch.nn.Linear(2, 8), torch.nn.Tanh(), torch.nn.Linear(8, 2))
optimizer = torch.optim.SGD(network.parameters(), lr=0.5, momentum=0.5)
for step in range(200):
    optimizer.zero_grad()
    loss = torch.nn.functional.cross_entropy(network(inputs), labels)
    loss.backward()
    optimizer.step()
    if step % 50 == 0:
        print(f"step {step}: loss {loss.item():.3f}")
print("answers", network(inputs).argmax(1).tolist())
with open("/proc/self/status") as status:
    print(*(line for line in status if line.startswith(("VmHWM", "RssAnon"))), sep="")
