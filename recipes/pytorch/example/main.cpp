// The smallest headers that have autograd: torch/torch.h would take a small board an hour.
#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>
#include <ATen/TensorOperators.h>

#include <iostream>

int main()
{
    at::Tensor x = at::arange(4, at::kDouble).reshape({2, 2}).clone().requires_grad_();
    at::Tensor sum = x.mm(x).sum();
    sum.backward();
    at::Tensor gradient = at::tensor({3.0, 7.0, 5.0, 9.0}).reshape({2, 2});
    if (sum.item<double>() == 22 && x.grad().equal(gradient))
        return 0;
    std::cerr << "error: the sum is " << sum << " and its gradient " << x.grad() << '\n';
    return 1;
}
